#include <queue>

#include "generate/caverns/cave.hpp"
#include "level/polygons.hpp"

namespace liminal::generate {
namespace {

constexpr double kSiteSpacing = 3;
constexpr float kSitesPerRoom = 40;
constexpr float kSitesPerHallRoom = 6;

class Digger {
 public:
  Digger(float sites, Site& site) : site_(site), random_(site.random) {
    const auto columns = static_cast<int>(std::sqrt(sites * random_.between(1, 1.8F))) + 4;
    const int rows = static_cast<int>(sites) / (columns - 4) + 4;
    middle_ = Point{1.0 * columns, 1.0 * rows} * (kSiteSpacing / 2);
    std::vector<Point> points;
    for (int i = 0; i < columns * rows; ++i) {
      const int row = i / columns;
      points.push_back(
          Point{i % columns + random_.between(-0.1F, 1.1F) * 1.0, row + random_.between(-0.1F, 1.1F) * 1.0} *
          kSiteSpacing);
    }
    relax(points, middle_ * 2);
    cave_.diagram = make_diagram(points, middle_ * 2);
    widen_doors(cave_.diagram, kNarrowestDoor);
    cave_.cells.resize(points.size());
    is_margin_.resize(points.size());
    for (Index cell = 0; cell < points.size(); ++cell) is_sound_.push_back(has_room_to_walk(cell));
  }

  // From the middle outwards, so that what is left over is at the edge.
  bool grow_chambers(std::size_t count, bool is_hall) {
    std::vector<std::pair<double, Index>> seeds;
    for (Index cell = 0; cell < cave_.cells.size(); ++cell) {
      if (!is_sound_[cell]) continue;
      const Point off = cave_.diagram.centre_of(cell) - middle_;
      seeds.emplace_back(distance({off.x * middle_.y / middle_.x, off.y}, {}) + random_.between(0, 24), cell);
    }
    std::ranges::sort(seeds);
    const float large_share = random_.between(0.08F, 0.3F);
    for (const auto& [rank, seed] : seeds) {
      if (cave_.chambers.size() == count) return true;
      if (!is_free(seed)) continue;
      const bool is_large = !is_hall && random_.chance(large_share);
      grow(seed, is_large ? 20 + random_.below(22) : 3 + random_.below(is_hall ? 4 : 8));
      if (!is_hall) keep_rock_round(cave_.chambers.back().cells, random_.chance(0.3F) ? 3 : 2);
    }
    return cave_.chambers.size() == count;
  }

  // Each chamber claims the rock nearest to it, by a measure so uneven that the ways back to it wind.
  bool dig_pathways(float loops, bool is_hall) {
    spread_claims();
    std::map<Link, std::pair<float, Link>> meetings;
    for (Index cell = 0; cell < cave_.cells.size(); ++cell) {
      for_each_neighbour(cell, [&](Index next) {
        const Link chambers{cave_.cells[cell].chamber, cave_.cells[next].chamber};
        if (chambers[0] >= chambers[1] || chambers[1] == kNone) return;
        const std::pair meeting{(costs_[cell] + costs_[next]) * random_.between(0.3F, 1), Link{cell, next}};
        auto& best = meetings.try_emplace(chambers, meeting).first->second;
        best = std::min(best, meeting);
      });
    }
    std::vector<Link> candidates;
    for (const auto& [chambers, meeting] : meetings) candidates.push_back(chambers);
    site_.shuffle(candidates);
    Random unused(0);
    if (choose_links(candidates, cave_.chambers.size(), 0, unused).size() + 1 != cave_.chambers.size()) return false;
    for (const std::size_t i : choose_links(candidates, cave_.chambers.size(), loops / 2, random_)) {
      const auto [a, b] = meetings[candidates[i]].second;
      join(a, b);
      site_.links.push_back(candidates[i]);
      cave_.pathways.emplace_back();
      for (const Index end : {a, b}) dig_back(end, cave_.pathways.back());
    }
    for (Index cell = 0; is_hall && cell < cave_.cells.size(); ++cell) {
      std::vector<Index> unlisted;
      if (cave_.cells[cell].chamber != kNone) dig_back(cell, unlisted);
    }
    return true;
  }

  // Pathways that brush against each other are ways too, which the choice of an exit should know.
  Cave finish() && {
    for (Index cell = 0; cell < cave_.cells.size(); ++cell) {
      for_each_neighbour(cell, [&](Index next) {
        const Cave::Cell& a = cave_.cells[cell];
        const Cave::Cell& b = cave_.cells[next];
        if (a.is_dug && b.is_dug && a.chamber < b.chamber) site_.links.push_back({a.chamber, b.chamber});
      });
    }
    return std::move(cave_);
  }

 private:
  // Drawing corners together can leave a cell thin or bent. Such a one stays rock.
  [[nodiscard]] bool has_room_to_walk(Index cell) const {
    if (cave_.diagram.cells[cell].count == 0 || cave_.diagram.inner_radius(cell) < 0.7) return false;
    const std::vector<Point> outline = cave_.diagram.outline_of(cell);
    for (std::size_t i = 0; i < outline.size(); ++i) {
      const Point along = outline[(i + 1) % outline.size()] - outline[i];
      if (cross(along, outline[(i + 2) % outline.size()] - outline[i]) / distance(along, {}) < 0.01) return false;
    }
    return true;
  }

  void for_each_neighbour(Index cell, auto visit) const {
    if (!is_sound_[cell]) return;
    for (const Diagram::Rim& rim : cave_.diagram.rims_of(cell)) {
      if (is_sound_[rim.beyond]) visit(rim.beyond);
    }
  }

  [[nodiscard]] bool is_free(Index cell) const { return !cave_.cells[cell].is_dug && !is_margin_[cell]; }

  void keep_rock_round(std::vector<Index> ring, int thickness) {
    for (; thickness > 0; --thickness) {
      std::vector<Index> outer;
      for (const Index cell : ring) for_each_neighbour(cell, [&](Index next) { outer.push_back(next); });
      std::ranges::sort(outer);
      outer.erase(std::ranges::unique(outer).begin(), outer.end());
      for (const Index cell : ring = std::move(outer)) is_margin_[cell] = true;
    }
  }

  void join(Index a, Index b) {
    if (std::ranges::contains(cave_.cells[a].ways, b)) return;
    cave_.cells[a].ways.push_back(b);
    cave_.cells[b].ways.push_back(a);
  }

  void grow(Index seed, std::size_t size) {
    const auto chamber = static_cast<Index>(cave_.chambers.size());
    std::vector<Index>& cells = cave_.chambers.emplace_back().cells;
    for (std::vector<Link> fringe{{seed, kNone}}; !fringe.empty() && cells.size() < size;) {
      const auto picked =
          fringe.begin() + static_cast<int>(random_.below(std::min<Index>(static_cast<Index>(fringe.size()), 5)));
      const auto [cell, parent] = *picked;
      fringe.erase(picked);
      if (!is_free(cell)) continue;
      cave_.cells[cell] = {.chamber = chamber, .is_dug = true};
      cells.push_back(cell);
      if (parent != kNone) join(cell, parent);
      for_each_neighbour(cell, [&](Index next) { fringe.push_back({next, cell}); });
    }
    Point middle;
    for (const Index cell : cells)
      middle = middle + cave_.diagram.centre_of(cell) * (1.0 / static_cast<double>(cells.size()));
    std::swap(cells.front(), *std::ranges::min_element(cells, {}, [&](Index cell) {
                return distance(cave_.diagram.centre_of(cell), middle);
              }));
  }

  void spread_claims() {
    costs_.assign(cave_.cells.size(), kInfinity);
    parents_.assign(cave_.cells.size(), kNone);
    std::priority_queue<std::pair<float, Index>, std::vector<std::pair<float, Index>>, std::greater<>> open;
    for (const Chamber& chamber : cave_.chambers) {
      for (const Index cell : chamber.cells) open.emplace(costs_[cell] = 0, cell);
    }
    while (!open.empty()) {
      const auto [cost, cell] = open.top();
      open.pop();
      for_each_neighbour(cell, [&](Index next) {
        if (costs_[next] < kInfinity) return;
        const float hardness = random_.between(0, 1);
        open.emplace(costs_[next] = cost + 0.1F + hardness * hardness, next);
        parents_[next] = cell;
        cave_.cells[next].chamber = cave_.cells[cell].chamber;
      });
    }
  }

  void dig_back(Index cell, std::vector<Index>& pathway) {
    for (; parents_[cell] != kNone; cell = parents_[cell]) {
      cave_.cells[cell].is_dug = cave_.cells[cell].is_pathway = true;
      join(cell, parents_[cell]);
      pathway.push_back(cell);
    }
  }

  Site& site_;
  Random& random_;
  Point middle_;
  Cave cave_;
  std::vector<bool> is_sound_;
  std::vector<bool> is_margin_;
  std::vector<float> costs_;
  std::vector<Index> parents_;
};

}  // namespace

Cave dig_cave(const GenerateOptions& options, Site& site) {
  float sites = (options.hall ? kSitesPerHallRoom : kSitesPerRoom) * static_cast<float>(options.rooms);
  for (;; sites = std::min(sites * 1.25F, sites + 20'000)) {
    Digger digger(sites, site);
    if (digger.grow_chambers(static_cast<std::size_t>(options.rooms), options.hall) &&
        digger.dig_pathways(options.loops, options.hall)) {
      return std::move(digger).finish();
    }
  }
}

}  // namespace liminal::generate
