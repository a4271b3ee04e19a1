// Any plan as a level of our own format, in the plainest terms that say the same.
#include "formats/pictures.hpp"
#include "formats/toml/rule_writer.hpp"
#include "formats/toml/vocabulary.hpp"
#include "level/materials/built_in.hpp"
#include "liminal/files.hpp"

namespace liminal {
namespace toml_format {
namespace {

// The outline in the order that "rect" would give, if it is one.
std::optional<std::vector<Point>> as_rectangle(const std::vector<Point>& outline) {
  if (outline.size() != 4) return std::nullopt;
  std::vector<Point> corners = Plan::Room::rectangle(std::ranges::min(outline), std::ranges::max(outline));
  const bool is_upright = std::ranges::is_permutation(corners, outline) && corners[0].y < corners[2].y &&
                          outline[0].x != outline[2].x && outline[0].y != outline[2].y;
  return is_upright ? std::optional(corners) : std::nullopt;
}

Spelt shape_of(const std::vector<Point>& loop) {
  const auto corners = as_rectangle(loop);
  if (!corners) return {spell(loop)};
  return {spell(std::vector{(*corners)[0].x, (*corners)[0].y, (*corners)[2].x, (*corners)[2].y})};
}

class Writer final : private Naming {
 public:
  Writer(const Plan& plan, const PictureWriter& write_picture) : plan_(plan), write_picture_(write_picture) {
    Namer zone_namer;
    for (const std::string& zone : plan.zones) zones_.push_back(zone_namer.claim(zone, "zone"));
    for (const Plan::Room& room : plan.rooms) rooms_.push_back(namer_.claim(room.name, "room"));
    for (const Plan::Line& line : plan.lines) {
      if (!line.name.empty()) pictures_[line.left.face.sheet.texture] = line.name;
    }
    for (const Plan::Rule& rule : plan.rules) {
      for (const Plan::Effect& effect : rule.effects) {
        for (const Subject subject : effect.subjects) {
          if (subject.kind == Subject::Kind::kPicture && !pictures_.contains(subject.index))
            changed_.insert(subject.index);
        }
      }
    }
  }

  std::string write() {
    name_sides();
    for (Index room = 0; room < plan_.rooms.size(); ++room) write_room(room);
    write_portals();
    for (const Plan::Line& line : plan_.lines) write_line(line);
    for (const auto& [trigger, name] : triggers_) write_trigger(plan_.triggers[trigger], name);
    for (const Plan::Pillar& pillar : plan_.pillars) write_pillar(pillar);
    for (const Plan::Light& light : plan_.lights) write_light(light);
    for (const Plan::Thing& thing : plan_.things) write_thing(thing);
    for (const Plan::Place& exit : plan_.exits) body_ += placed(exit).under("[[exit]]");
    body_ += spell_rules(plan_, *this);
    const std::string settings = heading();
    return settings + definitions_.under("[material]") + body_;
  }

 private:
  std::string name_of(Subject subject) override {
    using enum Subject::Kind;
    const Index index = subject.index;
    if (subject.kind == kPicture) return pictures_.contains(index) ? pictures_[index] : material(index);
    if (subject.kind == kRoom || subject.kind == kSide) return (subject.kind == kRoom ? rooms_ : sides_)[index];
    if (subject.kind == kSound) return plan_.emitters[index].name;
    if (subject.kind == kLight) return plan_.lights[index].name;
    return subject.kind == kPillar ? plan_.pillars[index].name : plan_.things[index].name;
  }

  const std::string& material(Index index) override {
    const auto [entry, is_new] = materials_.try_emplace(index);
    std::string& name = entry->second;
    if (!is_new) return name;
    const Material& given = plan_.materials[index];
    const std::optional<Material> stock = make_built_in_material(given.recipe.built_in);
    if (stock && stock->size == given.size && stock->smooth == given.smooth && stock->image == given.image &&
        stock->footstep == given.footstep && !changed_.contains(index)) {
      return name = given.recipe.built_in;
    }
    name = material_namer_.claim(std::filesystem::path(given.name).stem().string(), "material");
    Entry definition;
    if (stock) {
      definition.set("image", given.recipe.built_in).set("tint", given.recipe.tint, {1, 1, 1});
      definition.set("size", given.size, stock->size).set("smooth", given.smooth, stock->smooth);
    } else {
      definition.set("image", write_picture_(name, given.image)).set("size", given.size).set("smooth", given.smooth);
    }
    if (given.footstep != (stock ? stock->footstep : Material().footstep))
      definition.set("footsteps", sound_names()[std::to_underlying(given.footstep)]);
    definitions_.set(name, definition);
    return name;
  }

  Entry& in_zone(Entry& entry, Index zone) const { return entry.set("zone", zones_[zone], "main"); }

  [[nodiscard]] Entry placed(const Plan::Place& place, const Plan::Roaming& roaming = {}) const {
    Entry entry;
    in_zone(entry, place.zone).set("at", place.at);
    if (roaming.to) entry.set("to", *roaming.to);
    if (roaming.follows) entry.set("follows", *roaming.follows);
    entry.set("speed", roaming.speed, 1).set("swings", roaming.swings, false).set("hidden", roaming.hidden, false);
    return entry.set("portable", roaming.portable, false);
  }

  [[nodiscard]] Entry facing(const Plan::Place& place) const override {
    return placed(place).set("angle", place.angle, 0);
  }

  std::string heading() {
    const Atmosphere& air = plan_.atmosphere;
    const Atmosphere usual = Plan().atmosphere;
    Entry fog;
    fog.set("colour", air.fog, usual.fog).set("distance", air.fog_distance, usual.fog_distance);
    fog.set("half_distance", air.half_distance, usual.half_distance);
    Entry shading;
    shading.set("walls", air.wall_shading, usual.wall_shading)
        .set("light_spacing", plan_.light_spacing, Plan().light_spacing);
    shading.set("near", air.near_light, 0).set("near_limit", air.near_light_limit, 0);
    Entry sky;
    if (air.sky.texture != kNone) {
      sky.set("material", material(air.sky.texture)).set("repeats", air.sky.repeats, 1);
      sky.set("horizon", air.sky.horizon, usual.sky.horizon).set("stretch", air.sky.v_per_slope);
    }
    Entry movement;
    for (const MovementKey& key : kMovementKeys) {
      if (plan_.movement != Movement{}) movement.set(key.name, plan_.movement.*key.field);
    }
    return Entry()
               .set("version", kVersion)
               .set("title", plan_.title)
               .set("lenient", plan_.lenient, false)
               .joined("\n") +
           '\n' + (plan_.start ? facing(*plan_.start).under("[start]") : "") + fog.under("[fog]") +
           shading.under("[shading]") + sky.under("[sky]") + movement.under("[movement]");
  }

  void name_sides() {
    std::map<std::tuple<Index, Point, Point>, std::string> compass_sides;
    for (Index room = 0; room < plan_.rooms.size(); ++room) {
      const auto corners = as_rectangle(plan_.rooms[room].outline);
      for (std::size_t i = 0; corners && i < 4; ++i) {
        compass_sides[{plan_.rooms[room].zone, (*corners)[i], (*corners)[(i + 1) % 4]}] =
            rooms_[room] + '.' + compass()[i];
      }
    }
    for (const Plan::Side& side : plan_.sides) {
      if (const auto known = compass_sides.find({side.zone, side.from, side.to});
          side.room == kNone && known != compass_sides.end()) {
        sides_.push_back(known->second);
      } else if (side.room != kNone && !plan_.rooms[side.room].outline.empty()) {
        const std::string name = namer_.claim(side.name.substr(side.name.rfind('.') + 1), "side");
        room_sides_[side.room].set(name, std::vector{side.from, side.to});
        sides_.push_back(rooms_[side.room] + '.' + name);
      } else {
        Entry entry;
        entry.set("name", sides_.emplace_back(namer_.claim(side.name, "side")));
        free_sides_ += in_zone(entry, side.zone).set("from", side.from).set("to", side.to).under("[[side]]");
      }
    }
  }

  Spelt covering(const Plan::Covering& given) {
    const std::string name = given.material == kNone ? "sky" : material(given.material);
    Entry entry;
    entry.set("name", name).set("origin", given.origin, {}).set("angle", given.angle, 0);
    entry.set("scale", given.scale, 1).set("flip", given.mirrored, false);
    return {entry.size() == 1 ? spell(name) : spell(entry)};
  }

  void write_room(Index index) {
    const Plan::Room& room = plan_.rooms[index];
    const bool is_door = room.on_use != kNone;
    Entry entry;
    in_zone(entry.set("name", rooms_[index]), room.zone);
    entry.set(as_rectangle(room.outline) ? "rect" : "outline", shape_of(room.outline));
    std::vector<Spelt> holes(room.holes.size());
    std::ranges::transform(room.holes, holes.begin(), shape_of);
    if (!holes.empty()) entry.set("holes", holes);
    if (room_sides_.contains(index)) entry.set("sides", room_sides_[index]);
    entry.set("floor", room.heights.floor, 0);
    entry.set("ceiling", is_door ? plan_.triggers[room.on_use].motions.front().target : room.heights.ceiling);
    entry.set("door", is_door, false).set("locked", is_door && plan_.triggers[room.on_use].locked, false);
    entry.set("water", room.water.surface, Water().surface).set("water_colour", room.water.tint, Water().tint);
    entry.set("wall_material", material(room.walls), "wallpaper");
    entry.set("floor_material", covering(room.floor), {R"("carpet")"});
    entry.set("ceiling_material", covering(room.ceiling), {R"("ceiling_tiles")"});
    if (room.riser != kNone) entry.set("riser_material", material(room.riser));
    entry.set("wall_drop", room.wall_drop, 0).set("layer", room.layer, 0);
    entry.set("ambient", room.ambience.brightness, plan_.usual_ambient());
    body_ += entry.set("ambient_colour", room.ambience.tint, {1, 1, 1})
                 .set("scenery", room.scenery, false)
                 .under("[[room]]");
  }

  [[nodiscard]] Entry entry_of(const Plan::Portal& portal, std::string_view from_key) const override {
    const bool is_mirror = portal.from == portal.to;
    Entry entry;
    entry.set(from_key, sides_[portal.from]).set("to", sides_[portal.to]).set("flip", portal.mirrored, is_mirror);
    entry.set("sight", portal.passes_sight, true).set("bodies", portal.passes_bodies, !is_mirror);
    entry.set("light", portal.passes_light, portal.passes_sight).set("step", portal.step, 0);
    entry.set("sound", portal.passes_sound, !is_mirror);
    const float sill = std::max(portal.aperture.floor, 0.0F);
    return entry.set("sill", sill, 0).set("height", portal.aperture.ceiling - sill, kInfinity);
  }

  void write_portals() {
    body_ += free_sides_;
    for (std::size_t i = 0; i < plan_.portals.size(); ++i) {
      const Plan::Portal& portal = plan_.portals[i];
      if (portal.dormant) continue;
      const bool has_return =
          i + 1 < plan_.portals.size() && !plan_.portals[i + 1].dormant &&
          spell(entry_of(plan_.reversed(portal), "from")) == spell(entry_of(plan_.portals[i + 1], "from"));
      body_ +=
          entry_of(portal, "from").set("one_way", !has_return && portal.from != portal.to, false).under("[[portal]]");
      if (has_return) ++i;
    }
  }

  const std::string& trigger(Index index) {
    const auto [entry, is_new] = triggers_.try_emplace(index);
    return is_new ? entry->second = namer_.claim("", "trigger") : entry->second;
  }

  Entry entry_of(const Plan::Aspect& aspect) {
    const Face& face = aspect.face;
    Entry entry;
    if (aspect.room != kNone) entry.set("room", rooms_[aspect.room]);
    for (const auto& [key, part] : kSkinKeys) {
      const Skin& skin = face.*part;
      if (skin.texture == kNone) continue;
      const Skin usual = plan_.skin_of(skin.texture);
      Entry detail;
      detail.set("material", material(skin.texture)).set("offset", skin.offset, usual.offset);
      detail.set("per_metre", skin.per_metre, usual.per_metre);
      detail.set("anchor", anchors()[std::to_underlying(skin.anchor)], "floor");
      skin == usual ? entry.set(key, material(skin.texture)) : entry.set(key, detail);
    }
    if (face.sheet.texture != kNone) entry.set("hanging", hangings()[std::to_underlying(face.hanging)], "filling");
    if (face.on_use != kNone) entry.set("on_use", trigger(face.on_use));
    if (face.on_cross != kNone) entry.set("on_cross", trigger(face.on_cross));
    return entry.set("brightness", face.extra_brightness, 0).set("blocks", face.blocks_bodies, false);
  }

  void write_line(const Plan::Line& line) {
    Entry entry;
    in_zone(entry, line.zone).set("from", line.from).set("to", line.to);
    const Face& face = line.left.face;
    const bool is_even = !line.names_rooms() && face == line.right.face;
    const Index wall = face.wall.texture;
    if (is_even && line.solid &&
        face == Face{.wall = wall == kNone ? Skin{} : plan_.skin_of(wall), .blocks_bodies = true}) {
      body_ += (wall == kNone ? entry : entry.set("material", material(wall))).under("[[wall]]");
      return;
    }
    if (is_even && !line.solid && face.sheet.texture != kNone) {
      const float elevation = std::round((face.sheet.offset.y - 1) / face.sheet.per_metre.y * 1e4F) / 1e4F;
      if (face == plan_.picture(line, face.sheet.texture, elevation).left.face) {
        const Material& shown = plan_.materials[face.sheet.texture];
        shown.recipe.sign.empty() ? entry.set("material", material(face.sheet.texture))
                                  : entry.set("text", shown.recipe.sign);
        entry.set("style", sign_styles()[std::to_underlying(shown.recipe.style)], "plate");
        entry.set("name", line.name, "").set("hidden", shown.hidden, false);
        body_ += entry.set("elevation", elevation, 0).under("[[picture]]");
        return;
      }
    }
    entry.set("solid", line.solid, true);
    if (const Entry left = entry_of(line.left); left.size() > 0) entry.set("left", left);
    if (const Entry right = entry_of(line.right); right.size() > 0) entry.set("right", right);
    body_ += entry.under("[[line]]");
  }

  void write_trigger(const Plan::Trigger& given, const std::string& name) {
    std::vector<Entry> moves;
    for (const Motion& motion : given.motions)
      set_motion(moves.emplace_back().set("room", rooms_[motion.room]), motion);
    Entry entry;
    entry.set("name", name);
    if (!moves.empty()) entry.set("moves", moves);
    if (given.teleport) entry.set("teleport", facing(*given.teleport));
    body_ += entry.under("[[trigger]]");
  }

  void write_pillar(const Plan::Pillar& pillar) {
    Entry entry = placed(pillar.place, pillar.roaming).set("radius", pillar.radius).set("name", pillar.name, "");
    if (pillar.material != kNone) entry.set("material", material(pillar.material));
    body_ += entry.under("[[pillar]]");
  }

  void write_light(const Plan::Light& light) {
    const Plan::Light usual;
    Entry entry =
        placed(light.place, light.roaming).set("kind", light_kinds()[std::to_underlying(light.kind)], "point");
    entry.set("angle", light.place.angle, 0)
        .set("colour", light.colour, usual.colour)
        .set("brightness", light.brightness);
    entry.set("reach", light.reach, Plan::Light::usual_reach(light.brightness))
        .set("radius", light.radius, usual.radius);
    if (light.elevation) entry.set("elevation", *light.elevation);
    entry.set("size", Vec2{light.size.y, light.size.x}, {usual.size.y, usual.size.x});
    entry.set("pitch", light.pitch, usual.pitch).set("cone", light.cone, usual.cone);
    entry.set("flicker", light.flicker, 0).set("bounce", light.bounce, usual.bounce);
    entry.set("name", light.name, "").set("level", light.level, 1);
    if (light.hum) entry.set("hum", *light.hum);
    if (light.material != kNone) entry.set("material", material(light.material)).set("scale", light.scale, 1);
    body_ += entry.under("[[light]]");
  }

  void write_thing(const Plan::Thing& thing) {
    Entry entry = placed(thing.place, thing.roaming).set("name", thing.name, "");
    if (thing.material != kNone) entry.set("material", material(thing.material));
    entry.set("scale", thing.scale, 1).set("pivot", thing.pivot, 0.5F).set("elevation", thing.elevation, 0);
    entry.set("hangs", thing.hangs, false).set("glows", thing.glows, false).set("flip", thing.mirrored, false);
    body_ += entry.under("[[thing]]");
  }

  static std::set<std::string> reserved_materials() {
    const std::vector<std::string_view> built_in = built_in_material_names();
    std::set<std::string> names(built_in.begin(), built_in.end());
    names.insert("sky");
    return names;
  }

  const Plan& plan_;
  const PictureWriter& write_picture_;
  Namer namer_{{"north", "south", "east", "west"}};
  Namer material_namer_{reserved_materials()};
  std::vector<std::string> zones_;
  std::vector<std::string> rooms_;
  std::vector<std::string> sides_;
  std::map<Index, std::string> materials_;
  std::map<Index, std::string> pictures_;  // that have names, by material
  std::set<Index> changed_;                // materials that rules change, which must not share a name
  std::map<Index, std::string> triggers_;
  std::map<Index, Entry> room_sides_;
  Entry definitions_;
  std::string free_sides_;
  std::string body_;
};

}  // namespace
}  // namespace toml_format

std::string spell_level(const Plan& plan, const PictureWriter& write) {
  return toml_format::Writer(plan, write).write();
}

}  // namespace liminal
