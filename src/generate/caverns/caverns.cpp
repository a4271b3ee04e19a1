// From a shaped cave to a plan: materials, what stands in each chamber, and lights that lead to the exit.
#include <format>
#include <set>

#include "generate/caverns/cave.hpp"

namespace liminal {
namespace generate {
namespace {

struct Stone {
  Pixel rock;
  Pixel ground;
  Pixel water;
  Pixel light;
  Pixel crystal;
};

// In the order of `voronoi_themes`.
constexpr auto kStones = std::to_array<Stone>({
    {0xFFE8C8, 0xFFF0D8, 0xB0F0E0, 0xFFF0DC, 0x90FFD0},
    {0xC0E0FF, 0xE8F4FF, 0xC0D8FF, 0xD8ECFF, 0xC0A0FF},
    {0xD09880, 0xB09088, 0x90A0A0, 0xFFD0A8, 0xFF7050},
    {0xB0C8A8, 0x98C880, 0x80C0A0, 0xF0FFD8, 0xFFE070},
});

class Decorator {
 public:
  Decorator(const Cave& cave, const GenerateOptions& options, Site& site)
      : cave_(cave),
        options_(options),
        site_(site),
        plan_(site.plan),
        random_(site.random),
        first_stone_(random_.below(kStones.size())),
        rooms_(cave.cells.size(), kNone),
        is_taken_(cave.cells.size()) {}

  void build() {
    for (const Chamber& chamber : cave_.chambers) add_area(chamber);
    for (Index cell = 0; cell < cave_.cells.size(); ++cell) {
      if (cave_.cells[cell].is_dug) add_cell(cell);
    }
    for (Index area = 0; area < cave_.chambers.size(); ++area) furnish(area);
    for (const std::vector<Index>& pathway : cave_.pathways) {
      for (const Index cell : pathway) {
        const auto leads_in = [&](Index next) { return !cave_.cells[next].is_pathway; };
        if (std::ranges::any_of(cave_.cells[cell].ways, leads_in))
          site_.areas[cave_.cells[cell].chamber].view = centre_of(cell);
      }
    }
    weave_oddities(site_, options_.strangeness);
    light_the_way(place_ends(site_));
  }

 private:
  [[nodiscard]] Point centre_of(Index cell) const { return cave_.diagram.centre_of(cell); }

  void add_area(const Chamber& chamber) {
    const Point centre = centre_of(chamber.cells.front());
    const std::vector<std::string> names = voronoi_themes();
    auto kind = static_cast<std::size_t>(std::ranges::find(names, options_.theme) - names.begin());
    if (options_.theme.empty())
      kind = (first_stone_ + (drift(options_.seed, centre * (1.0 / 45)) > 0.6F ? 1 + options_.seed % 3 : 0)) %
             kStones.size();
    const Stone& stone = *stones_.emplace_back(&kStones[kind]);
    const Index rock = site_.palette("rock", stone.rock);
    site_.areas.push_back(
        {centre,
         {{.floor = {site_.palette("gravel", stone.ground)},
           .ceiling = {rock},
           .walls = rock,
           .ambience = {0.3F, colour_of(stone.light)}},
          {.colour = colour_of(stone.light), .brightness = 3, .reach = 8, .radius = 0.2F, .bounce = 0}}});
  }

  [[nodiscard]] bool is_inner(Index cell) const {
    return std::ranges::all_of(cave_.diagram.rims_of(cell),
                               [&](const Diagram::Rim& rim) { return cave_.cells[rim.beyond].is_dug; });
  }

  void add_cell(Index cell) {
    const Cave::Cell& own = cave_.cells[cell];
    const Chamber& chamber = cave_.chambers[own.chamber];
    Plan::Room room = site_.areas[own.chamber].decor.room;
    room.heights = own.heights;
    if (own.is_stairs) {
      for (auto& [outline, floor] : treads_of(cave_, cell)) {
        room.outline = std::move(outline);
        room.heights.floor = floor;
        plan_.rooms.push_back(room);
      }
      return;
    }
    room.outline = cave_.diagram.outline_of(cell);
    const bool is_lowest = own.heights.floor <= cave_.cells[chamber.cells.front()].heights.floor;
    if (!own.is_pathway && is_lowest && (chamber.landform == Landform::kLake || chamber.landform == Landform::kPit)) {
      room.water = {room.heights.floor + 0.0625F, colour_of(stones_[own.chamber]->water)};
    }
    if (!own.is_pathway && chamber.landform == Landform::kSinkhole && is_inner(cell)) {
      room.ceiling.material = kNone;
      room.heights.ceiling = rounded(cave_.cells[chamber.cells.front()].heights.floor + 16);
    }
    rooms_[cell] = static_cast<Index>(plan_.rooms.size());
    plan_.rooms.push_back(std::move(room));
  }

  // Whether something solid in its middle can be walked round on every side.
  [[nodiscard]] bool is_open_ground(Index cell) const {
    return cave_.diagram.inner_radius(cell) > 1.15 &&
           std::ranges::all_of(cave_.diagram.rims_of(cell), [&](const Diagram::Rim& rim) {
             const Cave::Cell& next = cave_.cells[rim.beyond];
             return next.is_dug && !next.is_stairs && !is_taken_[rim.beyond] &&
                    std::abs(next.heights.floor - cave_.cells[cell].heights.floor) < 0.3F;
           });
  }

  void offer_doorstep(Index area, Index cell) {
    const auto rims = cave_.diagram.rims_of(cell);
    for (std::size_t i = 0; i < rims.size(); ++i) {
      const Point from = cave_.diagram.corners[rims[i].corner];
      const Point to = cave_.diagram.corners[rims[(i + 1) % rims.size()].corner];
      if (cave_.cells[rims[i].beyond].is_dug || distance(from, to) < 2) continue;
      const Point half = (to - from) * (kDoorWidth / 2 / distance(from, to));
      site_.doorsteps.push_back({area, rounded((from + to) * 0.5 - half), rounded((from + to) * 0.5 + half)});
      return;
    }
  }

  void add_crystals(Index area, Point at) {
    const Pixel colour = stones_[area]->crystal;
    site_.add_light({.colour = colour_of(colour),
                     .brightness = 1.8F,
                     .reach = 7,
                     .radius = 0.3F,
                     .elevation = 1,
                     .bounce = 0,
                     .material = site_.palette("crystals", colour),
                     .scale = rounded(random_.between(0.7F, 1.4F))},
                    at);
  }

  void furnish_cell(Index area, Index cell, Landform landform) {
    const Point centre = centre_of(cell);
    const Point aside = centre + (cave_.diagram.corners[cave_.diagram.rims_of(cell).front().corner] - centre) * 0.5;
    if (landform == Landform::kColumns && cave_.diagram.inner_radius(cell) > 1.15) {
      const double most = is_open_ground(cell) ? 0.8 : cave_.diagram.inner_radius(cell) - 0.85;
      plan_.pillars.push_back(
          {.place = {.at = centre}, .radius = rounded(static_cast<float>(most) * random_.between(0.6F, 1))});
      is_taken_[cell] = true;
    } else if (is_open_ground(cell) && random_.chance(0.5F)) {
      site_.clearings.push_back({area, rooms_[cell], centre});
      is_taken_[cell] = true;
    } else if (landform == Landform::kCrystals && random_.chance(0.4F)) {
      add_crystals(area, aside);
    } else if (random_.chance(0.25F) && plan_.rooms[rooms_[cell]].ceiling.material != kNone) {
      site_.add_thing(site_.palette("stalagmite", stones_[area]->rock), aside, 0, random_.between(0.5F, 1.4F));
    }
    if (!is_taken_[cell]) offer_doorstep(area, cell);
  }

  void furnish(Index area) {
    const Chamber& chamber = cave_.chambers[area];
    for (const Index cell : std::span(chamber.cells).subspan(1)) {
      if (!cave_.cells[cell].is_stairs) furnish_cell(area, cell, chamber.landform);
    }
    const Point heart = site_.areas[area].centre;
    const auto [floor, ceiling] = plan_.rooms[rooms_[chamber.cells.front()]].heights;
    const auto size = static_cast<float>(chamber.cells.size());
    Plan::Light light = site_.areas[area].decor.light;
    light.brightness = rounded((1.5F + size * (0.6F + size / 50)) * (options_.hall ? 2.5F : 1));
    light.reach = rounded((options_.hall ? 9.0F : 6.0F) + 2.4F * std::sqrt(size));
    light.elevation = rounded(std::min((ceiling - floor) * 0.65F, 6.0F));
    if (chamber.landform == Landform::kSinkhole) light.brightness *= 2;
    if (chamber.landform == Landform::kCrystals || chamber.landform == Landform::kMound)
      add_crystals(area, heart + Point{0.5, 0});
    if (chamber.landform != Landform::kCrystals) site_.add_light(light, heart);
  }

  // Lanterns stand in the pathways that lead from the start to the exit, and in no others.
  void light_the_way(const std::vector<Index>& way) {
    std::set<Link> legs;
    for (std::size_t i = 1; i < way.size(); ++i)
      legs.insert({std::min(way[i - 1], way[i]), std::max(way[i - 1], way[i])});
    for (std::size_t i = 0; i < cave_.pathways.size(); ++i) {
      if (!legs.contains(site_.links[i])) continue;
      std::vector<Index> cells = cave_.pathways[i];
      if (cells.empty()) cells = {cave_.chambers[site_.links[i][0]].cells.front()};
      for (std::size_t step = 0; step < cells.size(); step += 2) {
        if (is_taken_[cells[step]]) continue;
        is_taken_[cells[step]] = true;
        site_.add_light({.colour = colour_of(0xFFB868),
                         .brightness = 1.8F,
                         .reach = 7,
                         .elevation = 0.55F,
                         .material = site_.palette("lantern"),
                         .scale = 1.3F},
                        centre_of(cells[step]));
      }
    }
  }

  const Cave& cave_;
  const GenerateOptions& options_;
  Site& site_;
  Plan& plan_;
  Random& random_;
  std::size_t first_stone_;
  std::vector<const Stone*> stones_;  // for each area
  std::vector<Index> rooms_;          // for each cell that is not stairs
  std::vector<bool> is_taken_;
};

}  // namespace
}  // namespace generate

std::vector<std::string> voronoi_themes() { return {"limestone", "ice", "ember", "moss"}; }

Plan generate_voronoi(const GenerateOptions& options) {
  using namespace generate;
  check_options(options, voronoi_themes());
  const std::string title = std::format("Caverns {}", options.seed);
  Plan plan{.title = title,
            .where = title,
            .atmosphere = {.fog = colour_of(0x040508), .half_distance = 45},
            .light_spacing = 0.25F};
  Palette palette(plan);
  Site site{plan, palette, Random(options.seed)};
  Cave cave = dig_cave(options, site);
  shape_cave(cave, options.hall, site.random);
  Decorator(cave, options, site).build();
  return plan;
}

}  // namespace liminal
