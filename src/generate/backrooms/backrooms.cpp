// Offices without a purpose: a floor plan, an interior for each plot, and openings between them.
#include <format>

#include "generate/backrooms/interior.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace generate {
namespace {

constexpr int kGatesPerSide = 2;

class District {
 public:
  District(const Plot& whole, std::size_t rooms, const Temper& temper, Site& site)
      : temper_(temper),
        site_(site),
        random_(site.random),
        plots_(divide(whole, rooms, temper.corridors, random_)),
        parties_(find_parties(whole, plots_)) {
    for (const Plot& plot : plots_) {
      rooms_.push_back(static_cast<Index>(site.plan.rooms.size()));
      furnish(plot, temper, site);
    }
  }

  void open_up(float loops) {
    site_.shuffle(parties_);
    std::vector<const Party*> inner;
    std::vector<Link> candidates;
    for (const Party& party : parties_) {
      if (party.end - party.start < 2 || std::ranges::contains(party.plots, kNone)) continue;
      inner.push_back(&party);
      candidates.push_back(party.plots);
    }
    std::vector<bool> is_open(inner.size());
    for (const std::size_t i : choose_links(candidates, plots_.size(), loops, random_)) {
      is_open[i] = true;
      add_opening(*inner[i]);
      site_.links.push_back(candidates[i]);
    }
    for (std::size_t i = 0; i < inner.size(); ++i) {
      if (is_open[i]) continue;
      inner[i]->end - inner[i]->start >= 4 && random_.chance(0.12F) ? add_window(*inner[i])
                                                                    : offer_doorsteps(*inner[i]);
    }
  }

  void close_border() {
    for (const Party& party : parties_) {
      if (party.end - party.start >= 2 && std::ranges::contains(party.plots, kNone)) offer_doorsteps(party);
    }
  }

  /// Opens this block's half of each doorway in its border. Both blocks choose the same places.
  void open_border(const Plot& whole) {
    for (const Party& party : parties_) {
      if (!std::ranges::contains(party.plots, kNone)) continue;
      const int origin = whole.low[1 - party.axis];
      Random shared(signature_of(temper_.seed, scrambled(static_cast<std::uint32_t>(party.at)), origin,
                                 static_cast<int>(party.axis)));
      for (int gate = 0; gate < kGatesPerSide; ++gate) {
        // Walls stand on whole metres, so a doorway between two of those is never in line with one.
        const int start = origin + gate * BlockIndex::kMetres / kGatesPerSide + 2 +
                          static_cast<int>(shared.below(BlockIndex::kMetres / kGatesPerSide - 4));
        if (start < party.start || start >= party.end) continue;
        const bool is_lower = party.plots[1] == kNone;
        add_gap(party, is_lower ? -kHalfWall : 0, is_lower ? 0 : kHalfWall, start + kHalfWall, start + 1 - kHalfWall)
            .heights.ceiling = kDoorHeight;
      }
    }
  }

 private:
  Plan::Room& add_gap(const Party& party, double near, double far, double start, double end) {
    Plan::Room gap = site_.areas[std::ranges::min(party.plots)].decor.room;
    gap.outline = Plan::Room::rectangle(party.point(near, start), party.point(far, end));
    gap.heights.ceiling = kInfinity;
    for (const Index plot : party.plots) {
      if (plot != kNone)
        gap.heights.ceiling = std::min(gap.heights.ceiling, site_.plan.rooms[rooms_[plot]].heights.ceiling);
    }
    return site_.plan.rooms.emplace_back(std::move(gap));
  }

  void add_opening(const Party& party) {
    const int span = party.end - party.start;
    if (!random_.chance(temper_.openness)) {
      const double start = party.start + 0.4 + 0.5 * random_.below(static_cast<Index>(2 * span - 3));
      add_gap(party, -kHalfWall, kHalfWall, start, start + kDoorWidth).heights.ceiling = kDoorHeight;
      return;
    }
    // Most wide ones run to a corner, so that two rooms read as one of an odd shape.
    const int width = 2 + static_cast<int>(random_.below(static_cast<Index>(std::min(span, 7) - 1)));
    const int start = party.start + (span - width) * static_cast<int>(random_.below(3)) / 2;
    add_gap(party, -kHalfWall, kHalfWall, start + kHalfWall, start + width - kHalfWall);
  }

  void add_window(const Party& party) {
    Plan::Room& window =
        add_gap(party, -kHalfWall, kHalfWall, party.start + 1, std::min(party.end - 1, party.start + 5));
    window.heights = {1.15F, 2.05F};
    window.scenery = true;
  }

  void offer_doorsteps(const Party& party) {
    const double start = (party.start + party.end - kDoorWidth) / 2;
    for (std::size_t side = 0; side < 2; ++side) {
      const Index plot = party.plots[side];
      if (plot == kNone) continue;
      const double across = side == 0 ? -kHalfWall : kHalfWall;
      Doorstep step{plot, party.point(across, start), party.point(across, start + kDoorWidth)};
      if (side != party.axis) std::swap(step.from, step.to);
      site_.doorsteps.push_back(step);
    }
  }

  const Temper& temper_;
  Site& site_;
  Random& random_;
  std::vector<Plot> plots_;
  std::vector<Party> parties_;
  std::vector<Index> rooms_;  // the main one of each plot
};

// Its light is soft, so it loses little by being kept coarsely, and bakes four times as fast.
Plan empty_plan(const std::string& title) {
  return {.title = title,
          .where = title,
          .atmosphere = {.fog = colour_of(0x060604), .half_distance = 45},
          .light_spacing = 1.0F / 6};
}

}  // namespace
}  // namespace generate

std::vector<std::string> backrooms_themes() { return {"yellow", "pools", "tunnels"}; }

Plan generate_backrooms(const GenerateOptions& options) {
  using namespace generate;
  check_options(options, backrooms_themes());
  if (options.hall) throw InputError("", "only voronoi can be one great hall");
  Plan plan = empty_plan(std::format("Backrooms {}", options.seed));
  Palette palette(plan);
  Site site{plan, palette, Random(options.seed)};
  const Temper temper(options);
  const float area = temper.mean_area * static_cast<float>(options.rooms);
  const float width = std::sqrt(area * site.random.between(1, 2));
  const Plot whole{{0, 0}, {static_cast<int>(width) + 1, static_cast<int>(area / width) + 1}};
  District district(whole, static_cast<std::size_t>(options.rooms), temper, site);
  district.open_up(options.loops);
  district.close_border();
  weave_oddities(site, options.strangeness);
  const Area& first = site.areas[place_ends(site).front()];
  site.add_light(first.decor.light, first.centre + Point{0.25, 0}).brightness /= 2;
  return plan;
}

Plan generate_blocks_round(BlockIndex centre, const GenerateOptions& options) {
  using namespace generate;
  constexpr int kSide = BlockIndex::kMetres;
  check_options(options, backrooms_themes());
  Plan plan = empty_plan(std::format("Endless {}", options.seed));
  plan.atmosphere.fog_distance = kSide - 6;
  Palette palette(plan);
  const Temper temper(options);
  for (int i = 0; i < 9; ++i) {
    const BlockIndex block{centre.x + i % 3 - 1, centre.y + i / 3 - 1};
    const std::uint32_t seed = signature_of(options.seed, scrambled(static_cast<std::uint32_t>(block.x)), block.y);
    Site site{plan, palette, Random(seed), std::format("{}_{}_", block.x, block.y)};
    const Plot whole{{block.x * kSide, block.y * kSide}, {(block.x + 1) * kSide, (block.y + 1) * kSide}};
    District district(whole, static_cast<std::size_t>(kSide * kSide / temper.mean_area), temper, site);
    district.open_up(options.loops);
    district.open_border(whole);
    weave_oddities(site, options.strangeness / 2);
    const auto is_bright = [&](const Area& area) { return !temper.is_dark_at(area.centre); };
    if (block == centre) plan.start = {.at = std::ranges::max(site.areas, {}, is_bright).centre, .angle = 45};
  }
  return plan;
}

}  // namespace liminal
