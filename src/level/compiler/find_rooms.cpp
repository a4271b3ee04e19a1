// Decides which room each triangle belongs to.
#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "level/compiler/drawing.hpp"
#include "liminal/error.hpp"

namespace liminal::compiler {
namespace {

// Triangles that no stroke separates.
struct Region {
  std::map<Index, int> windings;  // of the outlines that go round it, by room
  Slice halves;
  double area = 0;
};

class RoomFinder {
 public:
  RoomFinder(const Plan& plan, const Drawing& drawing)
      : plan_(plan),
        drawing_(drawing),
        mesh_(drawing.triangles.mesh),
        reached_(mesh_.size()),
        rooms_(mesh_.size(), kNone) {
    flood(Mesh::kOutside, {});
    for (std::size_t i = 0; i < regions_.size(); ++i) flood_neighbours(i);
  }

  std::vector<Index> find(const ZoneParts& parts) && {
    for (const Region& region : regions_) {
      for (const auto& [room, winding] : region.windings) {
        if (winding != 1) reject_outline(room, region);
        areas_[room] += region.area;
      }
    }
    for (const Region& region : regions_) {
      if (region.windings.empty()) {
        label_by_lines(region);
      } else {
        label(region, innermost(region));
      }
    }
    for (const Index room : parts.rooms) {
      if (plan_.rooms[room].outline.empty() || excused_.contains(room)) continue;
      const char* cause = areas_.contains(room) ? " is wholly covered by other rooms" : " has no area";
      throw InputError(plan_.rooms[room].where, describe_room(plan_.rooms[room].name) + cause);
    }
    return std::move(rooms_);
  }

 private:
  [[nodiscard]] std::span<const Index> halves_of(const Region& region) const {
    return region.halves.of(std::span(halves_));
  }

  void flood(Index seed, std::map<Index, int> windings) {
    Region region{std::move(windings), {static_cast<Index>(halves_.size()), 0}};
    const auto reach = [&](Index half) {
      if (reached_[half]) return;
      for (int corner = 0; corner < 3; ++corner, half = mesh_.next[half]) {
        reached_[half] = true;
        halves_.push_back(half);
      }
      region.area += static_cast<double>(orientation(mesh_.from(half), mesh_.to(half), mesh_.to(mesh_.next[half])));
    };
    reach(seed);
    for (std::size_t i = region.halves.first; i < halves_.size(); ++i) {
      if (!drawing_.triangles.is_constrained(halves_[i])) reach(Mesh::twin(halves_[i]));
    }
    region.halves.count = static_cast<Index>(halves_.size()) - region.halves.first;
    regions_.push_back(std::move(region));
  }

  void flood_neighbours(std::size_t region) {
    const Slice halves = regions_[region].halves;
    for (Index i = halves.first; i < halves.first + halves.count; ++i) {
      const Index across = Mesh::twin(halves_[i]);
      if (reached_[across]) continue;
      std::map<Index, int> windings = regions_[region].windings;
      drawing_.for_each_stroke(across, [&](const Stroke& stroke, bool forward) {
        if (stroke.kind == Stroke::Kind::kOutline) windings[stroke.index] += forward ? 1 : -1;
      });
      std::erase_if(windings, [](const auto& entry) { return entry.second == 0; });
      flood(across, std::move(windings));
    }
  }

  [[nodiscard]] std::string somewhere_in(const Region& region) const {
    Node sum;
    for (const Index half : halves_of(region).first(3)) sum = {sum.x + mesh_.from(half).x, sum.y + mesh_.from(half).y};
    return drawing_.describe({sum.x / 3, sum.y / 3});
  }

  [[noreturn]] void reject_outline(Index index, const Region& region) const {
    const Plan::Room& room = plan_.rooms[index];
    throw InputError(room.where, std::format("the outline of {} crosses itself{}, near {}", describe_room(room.name),
                                             room.holes.empty() ? "" : ", or a hole lies outside it or in another hole",
                                             somewhere_in(region)));
  }

  // Rooms that nest have the same next larger room all over. Rooms that merely overlap do not.
  Index innermost(const Region& region) {
    std::vector<Index> nest;
    for (const auto& [room, winding] : region.windings) nest.push_back(room);
    std::ranges::stable_sort(nest, {}, [&](Index room) { return std::pair(-plan_.rooms[room].layer, areas_[room]); });
    for (; plan_.rooms[nest.back()].layer < plan_.rooms[nest.front()].layer; nest.pop_back())
      excused_.insert(nest.back());
    for (std::size_t i = 0; i < nest.size(); ++i) {
      const Index outer = i + 1 < nest.size() ? nest[i + 1] : kNone;
      const auto [known, known_region] = outer_of_.try_emplace(nest[i], outer, &region).first->second;
      const bool coincide = outer != kNone && areas_[outer] == areas_[nest[i]];
      if (known == outer && !coincide) continue;
      const bool here = outer != kNone && (known == kNone || areas_[outer] <= areas_[known]);
      const auto [earlier, later] = std::minmax({nest[i], here ? outer : known});
      const Plan::Room& other = plan_.rooms[earlier];
      throw InputError(plan_.rooms[later].where,
                       std::format("{} overlaps {} near {}; make them touch, put one wholly inside the other, or give "
                                   "them different zones",
                                   describe_room(plan_.rooms[later].name),
                                   other.name.empty() ? "the room at " + other.where : describe_room(other.name),
                                   somewhere_in(here ? region : *known_region)));
    }
    excused_.insert(nest.front());
    return nest.front();
  }

  void label(const Region& region, Index room) {
    for (const Index half : halves_of(region)) rooms_[half] = room;
  }

  // What the lines along a half-edge say is to its left: a room, `kNone` for solid rock, or nothing.
  [[nodiscard]] std::optional<Index> claim_on(Index half) const {
    std::optional<Index> claim;
    drawing_.for_each_stroke(half, [&](const Stroke& stroke, bool forward) {
      if (stroke.kind != Stroke::Kind::kLine || !plan_.lines[stroke.index].names_rooms()) return;
      const Plan::Line& line = plan_.lines[stroke.index];
      if (claim.value_or(kNone) == kNone) claim = forward ? line.left.room : line.right.room;
    });
    return claim;
  }

  // Lines can disagree, and then the longest win. Where some say rock, a room was left unclosed, so each triangle
  // follows the line nearest to it.
  void label_by_lines(const Region& region) {
    std::map<Index, double> votes;
    std::vector<Index> front;
    for (const Index half : halves_of(region)) {
      const std::optional<Index> claim = claim_on(half);
      if (!claim) continue;
      votes[*claim] += std::sqrt(static_cast<double>(distance_squared(mesh_.from(half), mesh_.to(half))));
      rooms_[half] = *claim;
      front.push_back(half);
    }
    if (votes.empty()) return;
    const bool is_outside = &region == regions_.data();
    if (votes.size() > 1 && votes.contains(kNone)) return spread(std::move(front));
    const Index winner = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
    if (is_outside && winner != kNone) return spread(std::move(front));
    label(region, winner);
  }

  void spread(std::vector<Index> front) {
    for (std::size_t i = 0; i < front.size(); ++i) {
      Index half = front[i];
      if (!reached_[half]) continue;
      Index room = rooms_[half];
      const std::array triangle{half, mesh_.next[half], mesh_.next[mesh_.next[half]]};
      if (std::ranges::any_of(triangle, [&](Index side) { return mesh_.is_on_frame(side); })) room = kNone;
      for (const Index side : triangle) {
        reached_[side] = false;
        rooms_[side] = room;
        half = Mesh::twin(side);
        if (drawing_.triangles.is_constrained(side) || !reached_[half]) continue;
        rooms_[half] = room;
        front.push_back(half);
      }
    }
  }

  const Plan& plan_;
  const Drawing& drawing_;
  const Mesh& mesh_;
  std::vector<bool> reached_;  // set by flooding, and cleared again by spreading
  std::vector<Index> rooms_;
  std::vector<Index> halves_;  // region by region, and triangle by triangle
  std::vector<Region> regions_;
  std::map<Index, double> areas_;
  std::map<Index, std::pair<Index, const Region*>> outer_of_;
  std::set<Index> excused_;  // rooms that have some floor, or lie under a higher layer
};

}  // namespace

std::vector<Index> find_rooms(const Plan& plan, const ZoneParts& parts, const Drawing& drawing) {
  return RoomFinder(plan, drawing).find(parts);
}

}  // namespace liminal::compiler
