// Rooms that cannot exist. Each is built in a zone of its own and joined on by portals, so it needs no space, and
// each has a landmark by which a player can tell.
#include <format>

#include "generate/site.hpp"

namespace liminal::generate {
namespace {

constexpr double kHalfDoor = kDoorWidth / 2;
constexpr float kOdditiesPerArea = 0.3F;
constexpr Pixel kRed = 0xD0483C;
constexpr Pixel kBlue = 0x6CB4F0;

class Weaver {
 public:
  explicit Weaver(Site& site) : site_(site), plan_(site.plan), random_(site.random) {
    site.shuffle(site.doorsteps);
    site.shuffle(site.clearings);
    by_area_.resize(site.areas.size());
    for (std::size_t i = 0; i < site.doorsteps.size(); ++i) by_area_[site.doorsteps[i].area].push_back(i);
    is_used_.resize(site.doorsteps.size());
  }

  // The kinds take turns, so that a small level has as many different ones as it can.
  void weave(int count) {
    std::vector kinds{&Weaver::bigger_inside, &Weaver::endless_hall,    &Weaver::second_lap,
                      &Weaver::wrong_turn,    &Weaver::change_of_scale, &Weaver::shortcut};
    site_.shuffle(kinds);
    for (std::size_t turn = 0, failures = 0; count > 0 && failures < kinds.size(); ++turn) {
      const bool is_made = (this->*kinds[turn % kinds.size()])();
      failures = is_made ? 0 : failures + 1;
      if (is_made) --count;
    }
    std::size_t index = 0;
    std::erase_if(site_.doorsteps, [&](const Doorstep&) { return is_used_[index++]; });
  }

 private:
  // Uses up the next doorstep that suits.
  std::optional<Doorstep> take(auto suits) {
    constexpr std::size_t kMostTried = 200;
    while (next_ < is_used_.size() && is_used_[next_]) ++next_;
    for (std::size_t i = next_; i < std::min(next_ + kMostTried, is_used_.size()); ++i) {
      if (is_used_[i] || !suits(site_.doorsteps[i])) continue;
      is_used_[i] = true;
      return site_.doorsteps[i];
    }
    return std::nullopt;
  }
  std::optional<Doorstep> take() {
    return take([](const Doorstep&) { return true; });
  }

  Index begin_zone(std::string_view kind, Index area) {
    decor_ = site_.areas[area].decor;
    plan_.zones.push_back(std::format("{}{}_{}", site_.name, kind, ++count_));
    return zone_ = static_cast<Index>(plan_.zones.size() - 1);
  }

  Plan::Room& add_room(Point low, Point high, float height) {
    Plan::Room& room = plan_.rooms.emplace_back(decor_.room);
    room.zone = zone_;
    room.outline = Plan::Room::rectangle(low, high);
    room.heights = {0, height};
    return room;
  }

  Plan::Light& add_light(Point at) { return site_.add_light(decor_.light, at, zone_); }

  void add_lamp(Point at, Pixel colour, Index zone, float brightness = 1.2F) {
    site_.add_light({.colour = colour_of(colour),
                     .brightness = brightness,
                     .reach = 6,
                     .elevation = 1.4F,
                     .material = site_.palette("lamp")},
                    at, zone);
  }

  Index add_side(Index zone, Point from, Point to) {
    plan_.sides.push_back({.zone = zone, .from = rounded(from), .to = rounded(to)});
    return static_cast<Index>(plan_.sides.size() - 1);
  }

  void join(const Doorstep& step, Point from, Point to) {
    plan_.link(
        {.from = add_side(0, step.from, step.to), .to = add_side(zone_, from, to), .aperture = {0, kDoorHeight}});
  }

  // A doorway that leads north into the zone, across y = 0.
  void add_porch(const Doorstep& step, double scale = 1) {
    add_room(Point{-kHalfDoor, -0.5} * scale, Point{kHalfDoor, 0} * scale, kDoorHeight * static_cast<float>(scale));
    join(step, Point{-kHalfDoor, -0.5} * scale, Point{kHalfDoor, -0.5} * scale);
  }

  // A red booth that can be walked round, with a hall inside.
  bool bigger_inside() {
    if (site_.clearings.empty()) return false;
    const Clearing clearing = site_.clearings.back();
    site_.clearings.pop_back();
    const std::vector<Point> booth = Plan::Room::rectangle(rounded(clearing.centre - Point{0.75, 0.75}),
                                                           rounded(clearing.centre + Point{0.75, 0.75}));
    plan_.rooms[clearing.room].holes.push_back(booth);
    const Skin paint = plan_.skin_of(site_.palette("plaster", kRed));
    const Plan::Aspect dressed{{.wall = paint, .upper = paint, .lower = paint}};
    for (std::size_t i = 0; i < 4; ++i)
      plan_.lines.push_back({.from = booth[i], .to = booth[(i + 1) % 4], .left = dressed, .right = dressed});
    const std::size_t face = random_.below(4);
    const Point margin = (booth[(face + 1) % 4] - booth[face]) * 0.1;
    begin_zone("bigger_inside", clearing.area);
    add_porch({.from = booth[(face + 1) % 4] - margin, .to = booth[face] + margin});

    const double half = 6 + random_.below(4);
    const int bays = 3 + static_cast<int>(random_.below(3));
    Plan::Room& hall = add_room({-half, 0}, {half, 5.0 * bays + 3}, 6 + static_cast<float>(random_.below(5)));
    const bool is_open = random_.chance(0.4F);
    if (is_open) hall.ceiling.material = kNone;
    for (int bay = 1; bay <= bays; ++bay) {
      for (const double x : {-3.5, 3.5})
        plan_.pillars.push_back({.place = {.zone = zone_, .at = {x, 5.0 * bay - 1}}, .radius = 0.55F});
      if (bay % 2 == bays % 2)
        site_.add_light(
            {.colour = decor_.light.colour, .brightness = 14, .reach = 15, .radius = 0.3F, .elevation = 4.5F},
            {0, 5.0 * bay - 1}, zone_);
    }
    site_.add_thing(site_.palette("chair"), {0, 5.0 * bays}, zone_);
    return true;
  }

  // The same lamp and chair come round again and again.
  bool endless_hall() {
    const std::optional<Doorstep> step = take();
    if (!step) return false;
    begin_zone("endless_hall", step->area);
    add_porch(*step);
    const double half = 4 + 2 * random_.below(3);
    add_room({-half, 0}, {half, 2}, 2.6F);
    plan_.link({.from = add_side(zone_, {half, 0}, {half, 2}), .to = add_side(zone_, {-half, 2}, {-half, 0})});
    add_light({-2.5, 1});
    add_lamp({2.5, 1.7}, 0xFF8060, zone_);
    site_.add_thing(site_.palette("chair"), {1.7, 1.6}, zone_);
    return true;
  }

  // Once round the pillar is another room, in red light; twice round is the first again.
  bool second_lap() {
    const std::optional<Doorstep> step = take();
    if (!step) return false;
    std::array<std::array<Index, 2>, 2> seams{};
    for (std::size_t lap = 0; lap < 2; ++lap) {
      begin_zone(lap == 0 ? "first_lap" : "second_lap", step->area);
      if (lap == 0) add_porch(*step);
      add_room({-4, 0}, {4, 8}, 2.8F).holes = {Plan::Room::rectangle({-1, 3}, {1, 5})};
      plan_.lines.push_back({.zone = zone_, .from = {0, 5}, .to = {0, 8}});
      seams[lap] = {add_side(zone_, {0, 5}, {0, 8}), add_side(zone_, {0, 8}, {0, 5})};
      for (const double x : {-2.5, 2.5}) add_light({x, 5.75});
      if (lap == 0) add_light({0.5, 1.25});
      if (lap == 1) add_lamp({0, 0.8}, 0xFF5038, zone_, 3);
      site_.add_thing(site_.palette(lap == 0 ? "cone" : "plant"), {1.6, 2.2}, zone_);
    }
    plan_.link({.from = seams[0][0], .to = seams[1][1]});
    plan_.link({.from = seams[1][0], .to = seams[0][1]});
    return true;
  }

  void add_passage(const Doorstep& from, const Doorstep& to, double length) {
    add_room({-kHalfDoor, 0}, {kHalfDoor, length}, kDoorHeight);
    join(from, {-kHalfDoor, 0}, {kHalfDoor, 0});
    join(to, {kHalfDoor, length}, {-kHalfDoor, length});
  }

  // A straight passage leads back into the room that it left, where the same cone stands.
  bool wrong_turn() {
    std::size_t other = 0;
    const std::optional<Doorstep> step = take([&](const Doorstep& tried) {
      const auto faces_elsewhere = [&](std::size_t i) {
        const Doorstep& second = site_.doorsteps[other = i];
        return !is_used_[i] && distance(second.to - second.from, tried.to - tried.from) > kDoorWidth &&
               distance(second.from, tried.from) > 2.5;
      };
      return std::ranges::any_of(by_area_[tried.area], faces_elsewhere);
    });
    if (!step) return false;
    is_used_[other] = true;
    begin_zone("wrong_turn", step->area);
    add_passage(*step, site_.doorsteps[other], 3);
    site_.add_light({.colour = colour_of(0xFFB060), .brightness = 0.8F, .reach = 5}, {0, 1.5}, zone_);
    site_.add_thing(site_.palette("cone"), site_.doorsteps[other].before(1));
    return true;
  }

  // An ordinary door is a mouse hole on its other side, or a giant's gate.
  bool change_of_scale() {
    const std::optional<Doorstep> step = take();
    if (!step) return false;
    const bool shrinks = random_.chance(0.65F);
    begin_zone(shrinks ? "giants_room" : "dolls_room", step->area);
    add_porch(*step, shrinks ? 0.25 : 3);
    const double half = shrinks ? 2 : 8;
    Plan::Room& room = add_room({-half, 0}, {half, 2 * half}, shrinks ? 2.8F : 7);
    room.floor.material = site_.palette("floorboards");
    room.walls = site_.palette("wallpaper");
    const double spread = shrinks ? 1 : 2.5;
    site_.add_thing(site_.palette("chair"), Point{-0.5, 1.9} * spread + Point{0, half - 2}, zone_);
    site_.add_thing(site_.palette("plant"), Point{-1.3, 2.9} * spread + Point{0, half - 2}, zone_);
    add_lamp(Point{0.9, 2.6} * spread + Point{0, half - 2}, 0xFFE0B0, zone_, 2.5F);
    if (!shrinks) site_.add_light({.brightness = 22, .reach = 18}, {0, half}, zone_);
    return true;
  }

  // Blue light at both ends of a few steps that cross the level.
  bool shortcut() {
    const std::optional<Doorstep> step = take();
    if (!step) return false;
    const std::optional<Doorstep> far =
        take([&](const Doorstep& tried) { return tried.area != step->area && distance(tried.from, step->from) > 20; });
    if (!far) return false;
    begin_zone("shortcut", step->area);
    decor_.room.walls = decor_.room.floor.material = site_.palette("pool_tiles");
    add_passage(*step, *far, 4);
    site_.add_light({.colour = colour_of(kBlue), .brightness = 2.5F, .reach = 7}, {0, 2}, zone_);
    site_.links.push_back({step->area, far->area});
    return true;
  }

  Site& site_;
  Plan& plan_;
  Random& random_;
  std::vector<std::vector<std::size_t>> by_area_;
  std::vector<bool> is_used_;
  std::size_t next_ = 0;
  int count_ = 0;
  Index zone_ = 0;  // that is being built
  Decor decor_;
};

}  // namespace

void weave_oddities(Site& site, float strangeness) {
  Weaver(site).weave(
      static_cast<int>(std::ceil(strangeness * kOdditiesPerArea * static_cast<float>(site.areas.size()))));
}

}  // namespace liminal::generate
