// From one zone's triangles to the world's cells, edges, faces and portal sides.
#include <algorithm>
#include <format>
#include <map>
#include <set>

#include "level/compiler/stages.hpp"
#include "liminal/error.hpp"

namespace liminal::compiler {
namespace {

// Metres to the right along a wall that runs from `from` to `to`, seen from its left. Measuring from the zone's
// origin lines up the textures of all walls in one straight run.
double along_wall(Node from, Node to, Node point) {
  const auto size = std::sqrt(static_cast<double>(distance_squared(from, to)));
  return static_cast<double>(dot_from({}, point, {from.x - to.x, from.y - to.y})) / size / kLatticePerMetre;
}

class ZoneBuilder {
 public:
  ZoneBuilder(const Plan& plan, Index zone, const ZoneParts& parts, WorldArrays& arrays)
      : plan_(plan),
        arrays_(arrays),
        drawing_(plan, zone, parts),
        mesh_(drawing_.triangles.mesh),
        rooms_(find_rooms(plan, parts, drawing_)),
        cell_of_(mesh_.size(), kNone) {}

  Zone build(const std::string& name, const ZoneParts& parts) {
    sources_.insert(parts.marked_sides.begin(), parts.marked_sides.end());
    std::vector<bool> removable(mesh_.size() / 2);
    for (Index half = 0; half < mesh_.size(); half += 2) removable[half / 2] = is_seam(half);
    merge_convex(mesh_, removable);

    const auto first_cell = static_cast<Index>(arrays_.cells.size());
    const std::vector<Index> corners = number_cells(first_cell);
    find_sides();
    for (const Index side : parts.sides) {
      if (arrays_.sides[side].landings.count == 0)
        throw InputError(plan_.sides[side].where, describe_side(side) + " has no length");
    }
    for (const Index corner : corners) add_cell(corner);
    for (const Index line : parts.lines) {
      if (!plan_.lenient && !lines_used_.contains(line)) {
        throw InputError(plan_.lines[line].where, std::format("this touches no room of zone \"{}\"", name));
      }
    }
    return {.name = name, .origin = drawing_.origin, .cells = {first_cell, static_cast<Index>(corners.size())}};
  }

 private:
  [[nodiscard]] std::string describe_side(Index side) const { return "side \"" + plan_.sides[side].name + '"'; }

  // Whether the edge is inside one room, with nothing to show or do.
  [[nodiscard]] bool is_seam(Index half) const {
    bool seam = rooms_[half] != kNone && rooms_[half] == rooms_[Mesh::twin(half)];
    drawing_.for_each_stroke(half, [&](const Stroke& stroke, bool) {
      seam &= stroke.kind != Stroke::Kind::kSide;
      if (stroke.kind != Stroke::Kind::kLine) return;
      const Plan::Line& line = plan_.lines[stroke.index];
      for (const Face& face : {line.left.face, line.right.face}) {
        seam &= !line.solid && !face.blocks_bodies && face.sheet.texture == kNone && face.on_use == kNone &&
                face.on_cross == kNone;
      }
    });
    return seam;
  }

  // Returns a half-edge of each cell. Nodes are in Z-order, so neighbouring cells get neighbouring numbers.
  std::vector<Index> number_cells(Index first_cell) {
    std::vector<Index> halves;
    for (Index half = 0; half < mesh_.size(); ++half) {
      if (rooms_[half] != kNone && mesh_.next[half] != kNone) halves.push_back(half);
    }
    std::ranges::stable_sort(halves, {}, [&](Index half) { return mesh_.origin[half]; });
    std::vector<Index> corners;
    for (const Index first : halves) {
      if (cell_of_[first] != kNone) continue;
      for (Index half = first; cell_of_[half] == kNone; half = mesh_.next[half]) {
        cell_of_[half] = first_cell + static_cast<Index>(corners.size());
      }
      corners.push_back(first);
    }
    return corners;
  }

  void find_sides() {
    const auto& pieces = drawing_.stroke_of_piece;
    for (std::size_t first = 0, end = 0; first < pieces.size(); first = end) {
      while (end < pieces.size() && pieces[end] == pieces[first]) ++end;
      const Stroke& stroke = drawing_.strokes[pieces[first]];
      if (stroke.kind != Stroke::Kind::kSide) continue;
      const auto halves = std::span(drawing_.triangles.half_of_piece).subspan(first, end - first);
      add_side(stroke.index, {halves.begin(), halves.end()});
    }
  }

  void add_side(Index index, std::vector<Index> halves) {
    const Plan::Side& side = plan_.sides[index];
    const auto count_in_room = [&](Index flip) {
      return std::ranges::count_if(halves, [&](Index half) { return rooms_[half ^ flip] == side.room; });
    };
    if (side.room != kNone && count_in_room(1) > count_in_room(0)) {
      std::ranges::reverse(halves);
      for (Index& half : halves) half = Mesh::twin(half);
    } else if (side.room != kNone && count_in_room(0) == count_in_room(1)) {
      throw InputError(
          side.where, std::format("{} does not lie along the outline of {}; for a portal that stands free, name a wall",
                                  describe_side(index), describe_room(plan_.rooms[side.room].name)));
    }
    arrays_.sides[index].landings = {static_cast<Index>(arrays_.landings.size()), static_cast<Index>(halves.size())};
    for (const Index half : halves) {
      if (rooms_[half] == kNone) {
        throw InputError(side.where,
                         std::format("{} has no room in front of it from {} to {}", describe_side(index),
                                     drawing_.describe(mesh_.from(half)), drawing_.describe(mesh_.to(half))));
      }
      arrays_.landings.push_back({cell_of_[half], in_metres(mesh_.from(half)), in_metres(mesh_.to(half))});
      if (!sources_.contains(index)) continue;
      const auto [taken, is_new] = side_of_.try_emplace(half, index);
      if (!is_new) throw InputError(side.where, describe_side(index) + " overlaps " + describe_side(taken->second));
    }
  }

  void add_cell(Index first) {
    Cell cell{.edges = {static_cast<Index>(arrays_.edges.size()), 0}, .room = rooms_[first]};
    for (Index half = first; half != first || cell.edges.count == 0; half = mesh_.next[half], ++cell.edges.count) {
      Edge edge{.start = in_metres(mesh_.from(half)), .beyond = cell_of_[Mesh::twin(half)]};
      if (!is_seam(half)) dress(half, edge);
      arrays_.edges.push_back(edge);
    }
    arrays_.cells.push_back(cell);
  }

  using Look = std::tuple<Index, Index, float>;  // wall, riser and drop

  [[nodiscard]] Look look_of(Index room, Index far_room) const {
    const Index walls = plan_.rooms[room].walls;
    const bool has_riser = far_room != kNone && plan_.rooms[far_room].riser != kNone;
    return {walls, has_riser ? plan_.rooms[far_room].riser : walls, plan_.rooms[room].wall_drop};
  }

  [[nodiscard]] Face plain_face(const Look& look) const {
    const auto [walls, riser, drop] = look;
    Face face{.wall = plan_.skin_of(walls), .upper = plan_.skin_of(walls), .lower = plan_.skin_of(riser)};
    for (Skin* skin : {&face.wall, &face.upper}) skin->offset.y -= drop * skin->per_metre.y;
    return face;
  }

  void dress(Index half, Edge& edge) {
    // A stroke's direction is truer than that of a short piece of it.
    Node from = mesh_.from(half);
    Node to = mesh_.to(half);
    drawing_.for_each_stroke(half, [&](const Stroke& stroke, bool forward) {
      if (distance_squared(stroke.from, stroke.to) <= distance_squared(from, to)) return;
      from = forward ? stroke.from : stroke.to;
      to = forward ? stroke.to : stroke.from;
    });
    edge.along = static_cast<float>(along_wall(from, to, mesh_.from(half)));

    const Index far_room = rooms_[Mesh::twin(half)];
    const Look look = look_of(rooms_[half], far_room);
    Face face = plain_face(look);
    const Face plain = face;
    if (far_room != kNone && far_room != rooms_[half] && plan_.rooms[far_room].on_use != kNone)
      hang_door(half, from, to, face);
    drawing_.for_each_stroke(half, [&](const Stroke& stroke, bool forward) {
      if (stroke.kind != Stroke::Kind::kLine) return;
      const Plan::Line& line = plan_.lines[stroke.index];
      const Plan::Aspect& aspect = forward ? line.left : line.right;
      if (!plan_.lenient) lines_used_.insert(stroke.index);
      if (line.names_rooms() && aspect.room == kNone) return;
      if (line.solid) edge.beyond = kNone;
      apply(aspect, along_wall(from, to, forward ? stroke.to : stroke.from), face);
    });
    if (const auto side = side_of_.find(half); side != side_of_.end()) face.side = side->second;

    const auto next_face = static_cast<Index>(arrays_.faces.size());
    edge.face = face == plain ? plain_faces_.try_emplace(look, next_face).first->second : next_face;
    if (edge.face == next_face) arrays_.faces.push_back(face);
  }

  void hang_door(Index half, Node from, Node to, Face& face) const {
    const Index door = rooms_[Mesh::twin(half)];
    face.on_use = plan_.rooms[door].on_use;
    face.upper = plan_.skin_of(plan_.rooms[door].walls);
    face.upper.anchor = Anchor::kFarCeiling;
    face.lintel = plan_.triggers[face.on_use].motions.front().target;
    // The leaf's picture starts at its own edge.
    drawing_.for_each_stroke(half, [&](const Stroke& stroke, bool forward) {
      if (stroke.kind != Stroke::Kind::kOutline || stroke.index != door) return;
      const double u = -along_wall(from, to, forward ? stroke.to : stroke.from) * face.upper.per_metre.x;
      face.upper.offset.x = static_cast<float>(u - std::floor(u));
    });
  }

  void apply(const Plan::Aspect& aspect, double along_left_end, Face& face) {
    if (aspect.face.hanging == Hanging::kPicture && face.sheet.texture != kNone) {
      arrays_.faces.push_back({.sheet = face.sheet, .under = face.under, .hanging = face.hanging});
      face.under = static_cast<Index>(arrays_.faces.size() - 1);
    }
    for (const auto part : {&Face::wall, &Face::upper, &Face::lower, &Face::sheet}) {
      Skin skin = aspect.face.*part;
      const double u = skin.offset.x - along_left_end * skin.per_metre.x;
      skin.offset.x = static_cast<float>(u - std::floor(u));
      const bool left_bare = aspect.room != kNone && part != &Face::wall;
      if (skin.texture != kNone || left_bare) face.*part = skin;
    }
    if (aspect.face.sheet.texture != kNone) face.hanging = aspect.face.hanging;
    if (aspect.face.on_use != kNone) face.on_use = aspect.face.on_use;
    if (aspect.face.on_cross != kNone) face.on_cross = aspect.face.on_cross;
    face.extra_brightness = aspect.face.extra_brightness;
    face.blocks_bodies |= aspect.face.blocks_bodies;
  }

  const Plan& plan_;
  WorldArrays& arrays_;
  Drawing drawing_;
  Mesh& mesh_;
  std::vector<Index> rooms_;  // for each half-edge
  std::vector<Index> cell_of_;
  std::map<Index, Index> side_of_;
  std::map<Look, Index> plain_faces_;
  std::set<Index> sources_;  // sides that faces must know of
  std::set<Index> lines_used_;
};

}  // namespace

Zone add_zone(const Plan& plan, Index zone, const ZoneParts& parts, WorldArrays& arrays) {
  return ZoneBuilder(plan, zone, parts, arrays).build(plan.zones[zone], parts);
}

}  // namespace liminal::compiler
