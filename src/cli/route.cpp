#include "liminal/route.hpp"

#include <format>

#include "cli/level_arguments.hpp"
#include "cli/view_arguments.hpp"

namespace liminal::cli {
namespace {

class FindRoute final : public Subcommand {
 public:
  void declare(Arguments& arguments) override {
    level_.declare(arguments);
    from_.declare(arguments, "--from", "Where to begin, in metres (default: the level's start)");
    to_.declare(arguments, "--to", "Where to end", true);
    arguments.number("--radius", radius_, 0, 100, "Of the body, in metres (default: the level's own)");
    arguments.flag("--json", as_json_, "Print one JSON object");
  }

  int run() override {
    const Level level = level_.load(false);
    Movement body = level.movement;
    if (radius_ >= 0) body.radius = radius_;
    Stage stage(level.world);
    const Pose from = from_.pose_in(level);
    const Pose to = to_.pose_in(level);
    const std::optional<Route> route = find_route(stage.scene(), body, from, to);
    for (const auto& [option, place] : {std::pair{"--from", from}, {"--to", to}}) {
      if (route || has_room(stage.scene(), body, place)) continue;
      print_warnings(
          {std::format("{}: a body of radius {:g} m has no room to stand at {}", level.where, body.radius, option)});
    }
    std::vector<std::array<double, 2>> points;
    std::vector<std::string> zones;
    std::vector<std::size_t> crossings;
    for (const Waypoint& waypoint : route.value_or(Route{}).waypoints) {
      const Point point = level.point_of(waypoint.pose);
      if (waypoint.crossed) crossings.push_back(points.size());
      points.push_back({std::round(point.x * 1e4) / 1e4 + 0.0, std::round(point.y * 1e4) / 1e4 + 0.0});
      zones.push_back(level.zones[level.zone_of(waypoint.pose.cell)].name);
    }
    std::vector<Figure> figures{{"reachable", route.has_value()}, {"length", nullptr}, {"points", points}};
    if (route) figures[1].value = route->length;
    if (as_json_) figures.insert(figures.end(), {{"zones", zones}, {"crossings", crossings}});
    print_figures(figures, as_json_);
    return 0;
  }

 private:
  LevelChoice level_;
  PlaceChoice from_;
  PlaceChoice to_;
  float radius_ = -1;
  bool as_json_ = false;
};

}  // namespace

Listing route_command() { return {"route", "Find the shortest way between two places", std::make_unique<FindRoute>()}; }

}  // namespace liminal::cli
