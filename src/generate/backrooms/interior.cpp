#include "generate/backrooms/interior.hpp"

namespace liminal::generate {
namespace {

struct Colours {
  const char* paper;
  Pixel walls;
  Pixel carpet;
  Pixel tiles;
  Pixel light;
};

constexpr auto kColours = std::to_array<Colours>({
    {"wallpaper", 0xFFFFFF, 0xFFFFFF, 0xFFFFFF, 0xFFF8E0},
    {"wallpaper", 0xFFFFFF, 0xD8B8A0, 0xD8F0E0, 0xF4FFE8},
    {"wallpaper", 0xE0F0FF, 0xB0D0E8, 0xFFD0C8, 0xF8FCFF},
    {"wallpaper", 0xFFD8F0, 0xE09090, 0xFFF4D8, 0xFFECD0},
    {"plaster", 0xF4E8B8, 0x88A8FF, 0xD0E8FF, 0xFFFFF4},
});

class Interior {
 public:
  Interior(const Plot& plot, const Temper& temper, Site& site)
      : plot_(plot),
        temper_(temper),
        site_(site),
        random_(site.random),
        theme_(temper.theme_at(plot.centre())),
        low_{1.0 * plot.low[0], 1.0 * plot.low[1]},
        high_{1.0 * plot.high[0], 1.0 * plot.high[1]},
        room_(static_cast<Index>(site.plan.rooms.size())) {}

  void furnish() {
    const Decor decor = choose_decor();
    // The corner is the one place that nothing ever stands in.
    site_.areas.push_back({low_ + Point{0.75, 0.75}, decor, high_});
    Plan::Room& added = site_.plan.rooms.emplace_back(decor.room);
    added.outline = Plan::Room::rectangle(low_ + Point{kHalfWall, kHalfWall}, high_ - Point{kHalfWall, kHalfWall});
    added.heights.ceiling = choose_height();
    const int shortest = std::min(plot_.size(0), plot_.size(1));
    if (shortest >= 5 && theme_ == Theme::kPools && random_.chance(0.75F)) {
      sink_basin(true);
    } else if (shortest >= 7 && random_.chance(temper_.pillars)) {
      raise_pillars();
    } else if (shortest >= 6 && random_.chance(0.12F)) {
      sink_basin(theme_ == Theme::kTunnels);
    } else if (shortest >= 6 && random_.chance(0.6F)) {
      scatter_partitions();
    } else if (shortest >= 5) {
      solids_.push_back({plot_.centre() - Point{0.75, 0.75}, plot_.centre() + Point{0.75, 0.75}});
      site_.clearings.push_back({static_cast<Index>(site_.areas.size() - 1), room_, plot_.centre()});
    }
    add_lights(decor.light);
    if (random_.chance(0.1F)) misplace_something();
  }

 private:
  Plan::Room& room() { return site_.plan.rooms[room_]; }

  Decor choose_decor() {
    const Colours& colours = kColours[temper_.colours];
    Palette& palette = site_.palette;
    Decor decor{.room = {.ambience = {0.2F}},
                .light = {.kind = Light::Kind::kPanel,
                          .colour = colour_of(colours.light),
                          .brightness = 5.5F,
                          .reach = 8,
                          .bounce = 1.7F}};
    Plan::Room& room = decor.room;
    if (theme_ == Theme::kYellow) {
      room.walls = palette(colours.paper, colours.walls);
      room.floor.material = palette("carpet", colours.carpet);
      room.ceiling.material = palette("ceiling_tiles");
    } else if (theme_ == Theme::kPools) {
      room.walls = room.floor.material = room.ceiling.material = palette("pool_tiles", colours.tiles);
      decor.light.colour = colour_of(0xE8F8FF);
      decor.light.brightness = 5;
      decor.light.size = {0.66F, 0.66F};
    } else {
      room.walls = palette("pipes");
      room.floor.material = room.ceiling.material = palette("concrete");
      decor.light.colour = colour_of(temper_.colours % 2 == 0 ? 0xFFD090 : 0xD8FFE8);
      decor.light.size = {0.15F, 1.2F};
    }
    return decor;
  }

  float choose_height() {
    if (plot_.area() >= 40 && !plot_.is_corridor &&
        random_.chance(temper_.tall_rooms * (theme_ == Theme::kPools ? 3.0F : 1.0F))) {
      return 4.5F + static_cast<float>(random_.below(5));
    }
    if (random_.chance(0.12F)) return 2.3F;
    return theme_ == Theme::kPools ? 3.5F : 2.75F;
  }

  // Calls `visit` for points about `spacing` apart, on the half metres of the ceiling's grid.
  void for_each_spot(double spacing, double margin, auto visit) const {
    const auto spots = [&](double low, double high) {
      const int count = std::max(static_cast<int>((high - low - 2 * margin) / spacing) + 1, 1);
      std::vector<double> all;
      for (int i = 0; i < count; ++i) all.push_back(std::floor(low + high + spacing * (2 * i - count + 1)) / 2);
      return all;
    };
    for (const double y : spots(low_.y, high_.y)) {
      for (const double x : spots(low_.x, high_.x)) visit(Point{x, y});
    }
  }

  void add_solid(Point low, Point high) {
    room().holes.push_back(Plan::Room::rectangle(rounded(low), rounded(high)));
    solids_.push_back({low, high});
  }

  void raise_pillars() {
    const double half = 0.25 + 0.125 * random_.below(3);
    const bool is_round = theme_ == Theme::kPools || random_.chance(0.2F);
    for_each_spot(3 + random_.below(2), 2, [&](Point at) {
      if (!is_round) return add_solid(at - Point{half, half}, at + Point{half, half});
      site_.plan.pillars.push_back({.place = {.at = at}, .radius = static_cast<float>(half)});
      solids_.push_back({at - Point{half, half}, at + Point{half, half}});
    });
  }

  // Each keeps within its own square, so there is always a way round.
  void scatter_partitions() {
    for_each_spot(3.5, 2.75, [&](Point at) {
      if (random_.chance(0.25F)) return;
      const Point half = random_.chance(0.5F) ? Point{1.25, kHalfWall} : Point{kHalfWall, 1.25};
      const Point shift = Point{1.25 - half.x, 1.25 - half.y} * (random_.below(3) - 1.0);
      const std::uint32_t kind = random_.below(5);
      if (kind > 1) return add_solid(at + shift - half, at + shift + half);
      if (kind == 1) return add_solid(at - Point{0.5, 0.75}, at + Point{1, 0.5});
      Plan::Room counter = site_.areas.back().decor.room;
      counter.outline = Plan::Room::rectangle(at + shift - half, at + shift + half);
      counter.heights = {1.2F, room().heights.ceiling};
      counter.scenery = true;
      site_.plan.rooms.push_back(counter);
      solids_.push_back({at + shift - half, at + shift + half});
    });
  }

  // Steps down all round. The bottom is `filling`, or else the room's own floor.
  void sink_basin(bool is_flooded) {
    const int steps = std::min(std::min(plot_.size(0), plot_.size(1)) / 2 - 1, 3);
    for (int step = 0; step < steps; ++step) {
      Plan::Room ring = site_.areas.back().decor.room;
      const Point inset{1.25 + 0.5 * step, 1.25 + 0.5 * step};
      ring.outline = Plan::Room::rectangle(low_ + inset, high_ - inset);
      ring.heights = {-0.25F * static_cast<float>(step + 1), room().heights.ceiling};
      ring.walls = ring.floor.material;
      if (is_flooded) ring.water = {-0.08F, colour_of(theme_ == Theme::kTunnels ? 0x708060 : 0x70D0E0)};
      site_.plan.rooms.push_back(ring);
    }
    if (theme_ == Theme::kPools && std::min(plot_.size(0), plot_.size(1)) >= 10) {
      for_each_spot(4, 4.5, [&](Point at) {
        site_.plan.pillars.push_back({.place = {.at = at}, .radius = 0.5F});
        solids_.push_back({at - Point{0.5, 0.5}, at + Point{0.5, 0.5}});
      });
    }
  }

  [[nodiscard]] bool is_free(Point at, double margin) const {
    return std::ranges::none_of(solids_, [&](const auto& solid) {
      return at.x > solid[0].x - margin && at.x < solid[1].x + margin && at.y > solid[0].y - margin &&
             at.y < solid[1].y + margin;
    });
  }

  void add_lights(Plan::Light light) {
    const bool is_dark = temper_.is_dark_at(plot_.centre());
    const float height = room().heights.ceiling;
    if (height > 4) {
      light.brightness = rounded(light.brightness * height / 2.2F);
      light.reach = height + 6;
    }
    for_each_spot(height > 4 ? 6.5 : 5, 1.75, [&](Point at) {
      const std::array tried{at, at + Point{0, 1.5}, at + Point{1.5, 0}, at + Point{1.5, 1.5}, at - Point{1.5, 0}};
      const auto* const spot = std::ranges::find_if(tried, [&](Point point) {
        return is_free(point, 0.6) && point.x < high_.x - 0.9 && point.y < high_.y - 0.9 && point.x > low_.x + 0.9;
      });
      if (spot == tried.end() || random_.chance(is_dark ? 0.8F : 0.04F)) return;
      site_.add_light(light, *spot + Point{0, 0.25}).flicker = random_.chance(is_dark ? 0.6F : 0.02F) ? 0.4F : 0;
    });
  }

  void misplace_something() {
    constexpr std::array kThings{"chair", "chair", "cone", "plant", "lamp"};
    const Point at{low_.x + random_.between(0.7F, static_cast<float>(plot_.size(0)) - 0.7F),
                   low_.y + random_.between(0.7F, static_cast<float>(plot_.size(1)) - 0.7F)};
    const std::uint32_t kind = random_.below(kThings.size());
    if (!is_free(at, 0.4)) return;
    if (kind + 1 == kThings.size()) {
      site_.add_light({.colour = colour_of(0xFFC888),
                       .brightness = 1.5F,
                       .reach = 6,
                       .elevation = 1.4F,
                       .material = site_.palette("lamp")},
                      at);
    } else {
      site_.add_thing(site_.palette(kThings[kind]), at, 0, room().heights.ceiling > 4 && random_.chance(0.4F) ? 3 : 1);
    }
  }

  const Plot& plot_;
  const Temper& temper_;
  Site& site_;
  Random& random_;
  Theme theme_;
  Point low_;
  Point high_;
  Index room_;
  std::vector<std::array<Point, 2>> solids_;
};

}  // namespace

Temper::Temper(const GenerateOptions& options) : seed(options.seed) {
  Random random(~seed);
  colours = random.chance(0.3F) ? 0 : random.below(kColours.size());
  main_theme = random.chance(0.65F) ? Theme::kYellow : static_cast<Theme>(1 + random.below(2));
  mean_area = random.between(36, 64);
  corridors = random.between(0.2F, 0.9F);
  openness = random.between(0.15F, 0.8F);
  darkness = random.between(0.12F, 0.26F);
  pillars = random.between(0.15F, 0.65F);
  tall_rooms = random.between(0.04F, 0.25F);
  const std::vector<std::string> names = backrooms_themes();
  if (const auto named = std::ranges::find(names, options.theme); named != names.end())
    only_theme = static_cast<Theme>(named - names.begin());
}

Theme Temper::theme_at(Point at) const {
  const float value = drift(seed, at * (1.0 / 28));
  const int shift = (value < 0.27F ? 1 : 0) + (value > 0.73F ? 2 : 0);
  return only_theme.value_or(static_cast<Theme>((static_cast<int>(main_theme) + shift) % 3));
}

bool Temper::is_dark_at(Point at) const { return drift(seed + 1, at * (1.0 / 11)) < darkness; }

void furnish(const Plot& plot, const Temper& temper, Site& site) { Interior(plot, temper, site).furnish(); }

}  // namespace liminal::generate
