// The stages of `compile`, in the order that it runs them. One that takes an agenda only adds its steps to that.
#pragma once

#include <map>

#include "core/crossing.hpp"
#include "level/compiler/agenda.hpp"
#include "level/compiler/drawing.hpp"
#include "liminal/level.hpp"

namespace liminal::compiler {

/// Call after the arrays have grown.
void point_world_at_arrays(Level& level);

/// Strictly inside its cell. Throws `InputError` about `what` if no room is there.
inline Pose pose_at(const Level& level, const Plan::Place& place, const std::string& what) {
  return nudged_inside(level.world, level.require(place, what));
}

/// Adds a material's texture with all its mip levels.
void add_texture(const Material& material, bool lit, WorldArrays& arrays);

/// Adds one for each of the plan's materials.
void add_textures(const Plan& plan, WorldArrays& arrays, Agenda& agenda);

/// Adds a zone's cells, edges, faces and portal sides.
Zone add_zone(const Plan& plan, Index zone, const ZoneParts& parts, WorldArrays& arrays);

/// Works out each portal's transform from its sides.
void add_portals(const Plan& plan, WorldArrays& arrays);

/// What a plan's things, pillars and lights have become.
struct Furniture {
  std::map<std::pair<Subject::Kind, Index>, Index> props;
  std::vector<Index> lights;
};

/// Everything that rules watch or move, rather than only dim or recolour.
std::vector<Subject> handled_by_rules(const Plan& plan);

/// Places pillars, lights and things, in that order, and lists each in every cell that it reaches into.
Furniture add_things(const Plan& plan, Level& level, const CompileOptions& options);

/// Adds the rules, with their counters and texts, and the sources of sound.
void add_rules(const Plan& plan, const Furniture& furniture, Level& level);

/// Gives every surface a chart, all dark.
void add_charts(const Plan& plan, const Scene& scene, WorldArrays& arrays, Agenda& agenda);

/// Decides which lights can never change, and fills the charts with their light.
void bake(const Plan& plan, const Scene& scene, WorldArrays& arrays, Agenda& agenda);

}  // namespace liminal::compiler
