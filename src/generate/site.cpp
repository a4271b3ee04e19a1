#include "generate/site.hpp"

#include <format>
#include <queue>

#include "level/materials/built_in.hpp"
#include "liminal/error.hpp"

#include "generate/groups.hpp"

namespace liminal::generate {
namespace {

struct Distances {
  std::vector<double> metres;
  std::vector<Index> before;
};

// A link through a portal counts as short, however far apart its ends lie.
Distances distances_from(Index first, const Site& site) {
  constexpr double kLongestLink = 20;
  std::vector<std::vector<Index>> neighbours(site.areas.size());
  for (const auto [a, b] : site.links) {
    neighbours[a].push_back(b);
    neighbours[b].push_back(a);
  }
  Distances found{std::vector(site.areas.size(), HUGE_VAL), std::vector(site.areas.size(), kNone)};
  std::priority_queue<std::pair<double, Index>, std::vector<std::pair<double, Index>>, std::greater<>> open;
  open.emplace(found.metres[first] = 0, first);
  while (!open.empty()) {
    const auto [metres, area] = open.top();
    open.pop();
    for (const Index next : neighbours[area]) {
      const double further =
          metres + 1 + std::min(distance(site.areas[area].centre, site.areas[next].centre), kLongestLink);
      if (further >= found.metres[next]) continue;
      found.before[next] = area;
      open.emplace(found.metres[next] = further, next);
    }
  }
  return found;
}

void add_exit_door(Site& site, const Doorstep& step) {
  Plan& plan = site.plan;
  const auto hang = [&](const char* material, double share, double gap, float elevation) {
    const Point half = (step.to - step.from) * (share / 2);
    const Point middle = step.before(gap);
    plan.lines.push_back(plan.picture({.from = rounded(middle - half), .to = rounded(middle + half)},
                                      site.palette(material), elevation));
  };
  hang("door", 0.8, 0.02, 0);
  hang("exit_sign", 0.34, 0.05, 2.08F);
  site.add_light({.colour = colour_of(0x70FF98), .brightness = 1.6F, .reach = 7, .elevation = 2}, step.before(0.7));
  plan.exits.push_back({.at = step.before(0.7)});
}

}  // namespace

Index Palette::operator()(std::string_view built_in, Pixel tint) {
  const auto [entry, is_new] = known_.try_emplace({built_in, tint}, static_cast<Index>(plan_.materials.size()));
  if (!is_new) return entry->second;
  Material& material = plan_.materials.emplace_back(make_built_in_material(built_in).value_or(Material{}));
  if (tint != 0xFFFFFF) material.tint(colour_of(tint));
  return entry->second;
}

Point Doorstep::before(double metres) const {
  const Point along = (to - from) * (metres / distance(from, to));
  return rounded((from + to) * 0.5 + Point{-along.y, along.x});
}

Plan::Light& Site::add_light(Plan::Light light, Point at, Index zone) {
  light.place.at = rounded(at);
  light.place.zone = zone;
  return plan.lights.emplace_back(std::move(light));
}

void Site::add_thing(Index material, Point at, Index zone, float scale) {
  plan.things.push_back({.place = {.zone = zone, .at = rounded(at)}, .material = material, .scale = rounded(scale)});
}

void check_options(const GenerateOptions& options, const std::vector<std::string>& themes) {
  const auto require = [](std::string_view name, double value, double least, double most) {
    if (!(value >= least && value <= most))
      throw InputError("", std::format("{} should be from {} to {}, not {:g}", name, least, most, value));
  };
  require("rooms", options.rooms, GenerateOptions::kFewestRooms, GenerateOptions::kMostRooms);
  require("strangeness", options.strangeness, 0, 1);
  require("loops", options.loops, 0, 1);
  if (options.theme.empty() || std::ranges::contains(themes, options.theme)) return;
  std::string list;
  for (const std::string& theme : themes) list += (list.empty() ? "" : ", ") + theme;
  throw InputError("", std::format("the theme should be one of {}, not \"{}\"", list, options.theme));
}

std::vector<std::size_t> choose_links(const std::vector<Link>& candidates, std::size_t areas, float loops,
                                      Random& random) {
  Groups groups(areas);
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const Index a = groups.root_of(candidates[i][0]);
    const Index b = groups.root_of(candidates[i][1]);
    if (a != b || random.chance(loops)) chosen.push_back(i);
    groups.join(a, b);
  }
  return chosen;
}

float drift(std::uint32_t seed, Point at) {
  const Point corner{std::floor(at.x), std::floor(at.y)};
  const auto value = [&](int x, int y) {
    return as_fraction(signature_of(seed, scrambled(static_cast<std::uint32_t>(static_cast<int>(corner.x) + x)),
                                    static_cast<int>(corner.y) + y));
  };
  const auto mix = [](float a, float b, double share) {
    return a + (b - a) * static_cast<float>(share * share * (3 - 2 * share));
  };
  return mix(mix(value(0, 0), value(1, 0), at.x - corner.x), mix(value(0, 1), value(1, 1), at.x - corner.x),
             at.y - corner.y);
}

std::vector<Index> place_ends(Site& site) {
  const std::vector<double> from_any = distances_from(0, site).metres;
  const auto first = static_cast<Index>(std::ranges::max_element(from_any) - from_any.begin());
  const Distances found = distances_from(first, site);
  const auto step =
      std::ranges::max_element(site.doorsteps, {}, [&](const Doorstep& tried) { return found.metres[tried.area]; });
  Index last = static_cast<Index>(std::ranges::max_element(found.metres) - found.metres.begin());
  if (step != site.doorsteps.end() && found.metres[step->area] > 0.8 * found.metres[last]) {
    last = step->area;
    add_exit_door(site, *step);
  } else {
    site.plan.exits.push_back({.at = site.areas[last].centre});
    site.add_light({.colour = colour_of(0x70FF98), .brightness = 3, .reach = 8}, site.areas[last].centre);
  }
  std::vector<Index> way{last};
  while (way.back() != first) way.push_back(found.before[way.back()]);
  std::ranges::reverse(way);
  const Point ahead = site.areas[first].view.value_or(site.areas[way[1]].centre) - site.areas[first].centre;
  site.plan.start = {.at = site.areas[first].centre,
                     .angle = std::round(bearing({static_cast<float>(ahead.x), static_cast<float>(ahead.y)}))};
  return way;
}

}  // namespace liminal::generate
