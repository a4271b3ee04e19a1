// The line portals and mirrors of GZDoom and Eternity.
#include <algorithm>
#include <format>

#include "formats/doom/import.hpp"

namespace liminal::doom {
namespace {

enum class Kind : std::uint8_t { kOther, kSetPortal, kQuickPortal, kLinkedPair, kMirror };
enum class Alignment : std::uint8_t { kNone, kFloors, kCeilings };

Kind kind_of(const Map& map, const Linedef& line) {
  if (line.front == kNone || line.from == line.to) return Kind::kOther;
  if (line.special == (map.is_parameterised ? 182 : 336)) return Kind::kMirror;
  if (line.special == (map.is_parameterised ? 301 : 491)) return Kind::kQuickPortal;
  if (map.is_parameterised)
    return line.special == 156 && line.args[2] >= 0 && line.args[2] <= 4 ? Kind::kSetPortal : Kind::kOther;
  return line.special == 376 || line.special == 377 ? Kind::kLinkedPair : Kind::kOther;
}

class PortalImporter {
 public:
  PortalImporter(Map& map, Plan& plan) : map_(map), plan_(plan) {
    for (Index i = 0; i < map.linedefs.size(); ++i) {
      const Linedef& line = map.linedefs[i];
      for (const int id : line.ids) {
        if (id != 0 && line.front != kNone && line.from != line.to) lines_by_id_[id].push_back(i);
      }
    }
  }

  void import() {
    std::vector<Index> done;
    for (Index i = 0; i < map_.linedefs.size(); ++i) {
      const Kind kind = kind_of(map_, map_.linedefs[i]);
      if (kind == Kind::kOther) continue;
      if (!import_line(i, kind)) ++map_.left_out["portals with no destination"];
      done.push_back(i);
    }
    for (const Index i : done) map_.linedefs[i].special = 0;
  }

 private:
  // The lowest-numbered other line with an id.
  Index partner(Index of, int id, auto suits) {
    const std::vector<Index>& lines = lines_by_id_[id];
    const auto found =
        std::ranges::find_if(lines, [&](Index other) { return other != of && suits(map_.linedefs[other]); });
    return found == lines.end() ? kNone : *found;
  }

  bool import_line(Index index, Kind kind) {
    const Linedef& line = map_.linedefs[index];
    if (kind == Kind::kMirror) {
      const Index side = side_of(index, line.to, line.from);
      plan_.portals.push_back(
          {.where = plan_.sides[side].where, .from = side, .to = side, .mirrored = true, .passes_bodies = false});
      return true;
    }
    constexpr int kLinked = 3;
    constexpr int kEternityLinked = 4;
    const int type = line.args[2];
    if (kind != Kind::kSetPortal || type == kEternityLinked) {
      const bool is_visual = kind == Kind::kQuickPortal && line.args[0] == 1;
      return add(index, partner(index, line.tag(), [&](const Linedef& other) { return kind_of(map_, other) == kind; }),
                 !is_visual, Alignment::kNone);
    }
    const bool is_aligned = type != kLinked && (line.args[3] == 1 || line.args[3] == 2);
    // GZDoom lets nobody through a line with nothing behind it.
    const bool can_cross = type != 0 && (line.back != kNone || map_.is_for_eternity);
    return add(index, partner(index, line.args[0], [](const Linedef&) { return true; }), can_cross,
               is_aligned ? static_cast<Alignment>(line.args[3]) : Alignment::kNone);
  }

  Index side_of(Index line, Point from, Point to) {
    const auto [entry, is_new] = sides_.try_emplace({line, from, to}, static_cast<Index>(plan_.sides.size()));
    if (is_new)
      plan_.sides.push_back({std::format("line {}", line), std::format("{}: line {}", map_.where, line), 0,
                             in_metres(from), in_metres(to)});
    return entry->second;
  }

  // Nothing is scaled: the source's first vertex is pinned to the destination's second.
  bool add(Index from, Index to, bool can_cross, Alignment alignment) {
    if (to == kNone) return false;
    const Linedef& near = map_.linedefs[from];
    const Linedef& far = map_.linedefs[to];
    const double width = std::min(distance(near.from, near.to), distance(far.from, far.to));
    const auto along = [&](Point start, Point end) {
      return distance(start, end) == width ? end : start + (end - start) * (width / distance(start, end));
    };
    if (distance(near.from, near.to) > width + 1)
      ++map_.left_out["parts of portals that are wider than their destinations"];
    const auto heights = [&](Index sidedef) { return plan_.rooms[map_.sector_of(sidedef)].heights; };
    const Heights here = heights(near.front);
    const Heights there = heights(far.front);
    Plan::Portal portal{.from = side_of(from, along(near.from, near.to), near.from),
                        .to = side_of(to, far.to, along(far.to, far.from))};
    portal.where = plan_.sides[portal.from].where;
    portal.passes_bodies = can_cross && !(near.blocking && near.back != kNone);
    if (alignment != Alignment::kFloors) portal.step = there.floor - here.floor;
    if (alignment == Alignment::kCeilings) portal.step -= there.ceiling - here.ceiling;

    Face& face = plan_.lines[from].right.face;
    if (near.back == kNone) face.upper = face.lower = face.wall;
    const Heights behind = near.back != kNone ? heights(near.back) : here;
    if (face.lower.texture != kNone && behind.floor > here.floor) portal.aperture.floor = behind.floor - here.floor;
    if (face.upper.texture != kNone && behind.ceiling < here.ceiling &&
        behind.ceiling > std::max(here.floor, behind.floor)) {
      portal.aperture.ceiling = behind.ceiling - here.floor;
    }
    plan_.portals.push_back(portal);
    return true;
  }

  Map& map_;
  Plan& plan_;
  std::map<int, std::vector<Index>> lines_by_id_;
  std::map<std::tuple<Index, Point, Point>, Index> sides_;
};

}  // namespace

void import_portals(Map& map, Plan& plan) { PortalImporter(map, plan).import(); }

}  // namespace liminal::doom
