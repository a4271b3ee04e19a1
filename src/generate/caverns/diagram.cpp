#include "generate/caverns/diagram.hpp"

#include <boost/polygon/voronoi.hpp>
#include <utility>

#include "generate/site.hpp"

#include "generate/groups.hpp"
#include "level/polygons.hpp"

namespace liminal::generate {
namespace {

// Boost.Polygon is exact, and so sound for sites in lines and circles, because they are whole numbers.
constexpr double kUnitsPerMetre = 100;

// Returns how many are left, or none if they enclose nothing.
Index drop_empty_edges(std::span<Diagram::Rim> rims) {
  const Index first_corner = rims.empty() ? 0 : rims.front().corner;
  Index count = 0;
  for (std::size_t i = 0; i < rims.size(); ++i) {
    if (rims[i].corner != (i + 1 < rims.size() ? rims[i + 1].corner : first_corner)) rims[count++] = rims[i];
  }
  return count < 3 ? 0 : count;
}

}  // namespace

std::vector<Point> Diagram::outline_of(Index cell) const {
  std::vector<Point> outline;
  for (const Rim& rim : rims_of(cell)) outline.push_back(corners[rim.corner]);
  return outline;
}

Point Diagram::centre_of(Index cell) const {
  const auto own = rims_of(cell);
  const Point first = corners[own.front().corner];
  Point moment;
  double weight = 0;
  for (std::size_t i = 2; i < own.size(); ++i) {
    const Point a = corners[own[i - 1].corner] - first;
    const Point b = corners[own[i].corner] - first;
    moment = moment + (a + b) * cross(a, b);
    weight += 3 * cross(a, b);
  }
  return weight > 0 ? rounded(first + moment * (1 / weight)) : first;
}

double Diagram::inner_radius(Index cell) const {
  const std::vector<Point> outline = outline_of(cell);
  const Point centre = centre_of(cell);
  double least = HUGE_VAL;
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Point a = outline[i] - centre;
    const Point b = outline[(i + 1) % outline.size()] - centre;
    least = std::min(least, cross(a, b) / distance(a, b));
  }
  return least;
}

Diagram make_diagram(std::span<const Point> sites, Point size) {
  boost::polygon::default_voronoi_builder builder;
  for (const Point site : sites)
    builder.insert_point(static_cast<int>(std::lround(site.x * kUnitsPerMetre)),
                         static_cast<int>(std::lround(site.y * kUnitsPerMetre)));
  boost::polygon::voronoi_diagram<double> voronoi;
  builder.construct(&voronoi);

  Diagram diagram{.cells = std::vector<Slice>(sites.size())};
  for (const auto& vertex : voronoi.vertices())
    diagram.corners.push_back(rounded(Point{vertex.x(), vertex.y()} * (1 / kUnitsPerMetre)));
  for (const auto& cell : voronoi.cells()) {
    const auto first = static_cast<Index>(diagram.rims.size());
    for (const auto* edge = cell.incident_edge(); edge != nullptr && edge->vertex0() != nullptr; edge = edge->next()) {
      const auto corner = static_cast<Index>(edge->vertex0() - voronoi.vertices().data());
      const auto [x, y] = diagram.corners[corner];
      if (x < 0 || y < 0 || x > size.x || y > size.y) break;
      diagram.rims.push_back({corner, static_cast<Index>(edge->twin()->cell()->source_index())});
      if (edge->next() != cell.incident_edge()) continue;
      diagram.cells[cell.source_index()] = {first, static_cast<Index>(diagram.rims.size()) - first};
      break;
    }
  }
  return diagram;
}

void relax(std::vector<Point>& sites, Point size) {
  const Diagram diagram = make_diagram(sites, size);
  for (Index i = 0; i < sites.size(); ++i) {
    if (diagram.cells[i].count > 0) sites[i] = diagram.centre_of(i);
  }
}

void widen_doors(Diagram& diagram, double least) {
  Groups groups(diagram.corners.size());
  for (bool has_merged = true; std::exchange(has_merged, false);) {
    for (Index cell = 0; cell < diagram.cells.size(); ++cell) {
      const auto rims = diagram.rims_of(cell);
      for (std::size_t i = 0; i < rims.size(); ++i) {
        const Index a = groups.root_of(rims[i].corner);
        const Index b = groups.root_of(rims[(i + 1) % rims.size()].corner);
        if (a == b || distance(diagram.corners[a], diagram.corners[b]) >= least) continue;
        diagram.corners[a] = rounded((diagram.corners[a] + diagram.corners[b]) * 0.5);
        groups.join(b, a);
        has_merged = true;
      }
    }
  }
  for (Slice& cell : diagram.cells) {
    const auto rims = cell.of(std::span(diagram.rims));
    for (Diagram::Rim& rim : rims) rim.corner = groups.root_of(rim.corner);
    cell.count = drop_empty_edges(rims);
  }
}

}  // namespace liminal::generate
