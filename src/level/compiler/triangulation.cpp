#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <utility>

#include "core/random.hpp"
#include "level/compiler/mesh.hpp"

namespace liminal::compiler {
namespace {

// Whether `d` is inside the circle through the anticlockwise triangle by more than rounding could explain. Near ties
// are left alone, which costs nothing in quality and means that flipping ends.
bool clearly_in_circle(Node a, Node b, Node c, Node d) {
  const auto term = [&](Node p, Node q, Node r) {
    return static_cast<double>(distance_squared(d, p)) * static_cast<double>(orientation(d, q, r));
  };
  const double first = term(a, b, c);
  const double second = term(b, c, a);
  const double third = term(c, a, b);
  return first + second + third > 1e-14 * (std::abs(first) + std::abs(second) + std::abs(third));
}

class Triangulator {
 public:
  explicit Triangulator(std::vector<Node> nodes) {
    const auto count = static_cast<Index>(nodes.size());
    constexpr std::int32_t kFar = 8 * kLatticeLimit;
    mesh_.nodes = std::move(nodes);
    mesh_.nodes.insert(mesh_.nodes.end(), {{-kFar, -kFar}, {kFar, -kFar}, {0, kFar}});
    mesh_.origin.reserve(std::size_t{6} * (count + 1));
    mesh_.next.reserve(mesh_.origin.capacity());
    leaving_.resize(count + 3);
    for (Index i = 0; i < 3; ++i) add_edge(count + (i + 1) % 3, count + i);
    close_triangle(4, 2, 0);
    close_triangle(1, 3, 5);

    // Ever larger random samples, each in Z-order: few flips, as in random order, and short walks, as in sorted order.
    std::vector<std::pair<int, Index>> order;
    order.reserve(count);
    for (Index node = 0; node < count; ++node) order.emplace_back(-std::countr_zero(random_.next()) / 2, node);
    std::ranges::sort(order);
    for (Index near = 1; const auto& [sample, node] : order) near = insert(node, near);
  }

  /// Makes an edge between two nodes that will stay, and returns its half-edge from the first.
  Index constrain(Index from, Index to) {
    Index half = first_towards(from, mesh_.nodes[to]);
    if (mesh_.origin[Mesh::twin(half)] != to) half = clear_way(half, mesh_.nodes[to]);
    fixed_[half / 2] = true;
    restore_delaunay();
    return half;
  }

  Mesh finish() && { return std::move(mesh_); }

 private:
  [[nodiscard]] Index previous(Index half) const { return mesh_.next[mesh_.next[half]]; }
  [[nodiscard]] Node apex(Index half) const { return mesh_.from(previous(half)); }

  Index add_edge(Index from, Index to) {
    const Index half = mesh_.size();
    mesh_.origin.insert(mesh_.origin.end(), {from, to});
    mesh_.next.insert(mesh_.next.end(), {kNone, kNone});
    fixed_.push_back(false);
    leaving_[from] = half;
    leaving_[to] = Mesh::twin(half);
    return half;
  }

  void close_triangle(Index a, Index b, Index c) {
    mesh_.next[a] = b;
    mesh_.next[b] = c;
    mesh_.next[c] = a;
  }

  void flip(Index half) {
    const Index twin = Mesh::twin(half);
    const Index a = mesh_.next[half];
    const Index b = mesh_.next[a];
    const Index c = mesh_.next[twin];
    const Index d = mesh_.next[c];
    leaving_[mesh_.origin[half]] = c;
    leaving_[mesh_.origin[twin]] = a;
    mesh_.origin[half] = mesh_.origin[d];
    mesh_.origin[twin] = mesh_.origin[b];
    close_triangle(half, b, c);
    close_triangle(twin, d, a);
    suspects_.insert(suspects_.end(), {a, b, c, d});
  }

  void restore_delaunay() {
    while (!suspects_.empty()) {
      const Index half = suspects_.back();
      suspects_.pop_back();
      const bool on_frame = half < 6;
      if (on_frame || fixed_[half / 2]) continue;
      if (clearly_in_circle(mesh_.from(half), mesh_.to(half), apex(half), apex(Mesh::twin(half)))) flip(half);
    }
  }

  // Walks to the triangle that holds the point. Trying edges in random order rules out going round in circles.
  Index locate(Node point, Index half) {
    for (int cleared = 0; cleared < 3;) {
      if (orientation(mesh_.from(half), mesh_.to(half), point) >= 0) {
        half = mesh_.next[half];
        ++cleared;
      } else {
        half = mesh_.next[Mesh::twin(half)];
        if (random_.next() % 2 == 0) half = mesh_.next[half];
        cleared = 0;
      }
    }
    return half;
  }

  Index insert(Index node, Index near) {
    const Node point = mesh_.nodes[node];
    const Index first = locate(point, near);
    const std::array rim{first, mesh_.next[first], previous(first)};
    std::array<Index, 3> spokes{};
    for (std::size_t i = 0; i < 3; ++i) spokes[i] = add_edge(node, mesh_.origin[rim[i]]);
    for (std::size_t i = 0; i < 3; ++i) close_triangle(spokes[i], rim[i], Mesh::twin(spokes[(i + 1) % 3]));
    for (const Index half : rim) {
      const bool has_no_area = orientation(mesh_.from(half), mesh_.to(half), point) == 0;
      if (has_no_area) flip(half);
      suspects_.push_back(half);
    }
    restore_delaunay();
    return leaving_[node];
  }

  // The half-edge from the node that points at the target, or else the last one to the right of it.
  [[nodiscard]] Index first_towards(Index node, Node target) const {
    const Node centre = mesh_.nodes[node];
    Index half = leaving_[node];
    while (mesh_.to(half) != target &&
           (orientation(centre, target, mesh_.to(half)) >= 0 || orientation(centre, target, apex(half)) <= 0)) {
      half = Mesh::twin(previous(half));
    }
    return half;
  }

  // Flips away the edges that cross the line to the target (Sloan's method). Returns the half-edge along it.
  Index clear_way(Index start, Node target) {
    const Node source = mesh_.from(start);
    std::deque<Index> crossing{mesh_.next[start]};
    for (Index far = Mesh::twin(crossing.back()); apex(far) != target; far = Mesh::twin(crossing.back())) {
      crossing.push_back(orientation(source, target, apex(far)) > 0 ? mesh_.next[far] : previous(far));
    }
    const Index node = mesh_.origin[start];
    for (; !crossing.empty(); crossing.pop_front()) {
      const Index half = crossing.front();
      if (properly_cross(mesh_.from(half), mesh_.to(half), apex(half), apex(Mesh::twin(half)))) {
        flip(half);
        suspects_.push_back(half);
      }
      if (properly_cross(source, target, mesh_.from(half), mesh_.to(half))) crossing.push_back(half);
    }
    return first_towards(node, target);
  }

  Mesh mesh_;
  std::vector<Index> leaving_;  // for each node, a half-edge that starts there
  std::vector<bool> fixed_;     // for each edge
  std::vector<Index> suspects_;
  Random random_{1};
};

}  // namespace

Triangulation triangulate(std::span<const Segment> pieces) {
  std::vector<std::pair<std::uint64_t, Index>> ends;
  ends.reserve(2 * pieces.size());
  for (const Segment& piece : pieces) {
    for (const Node node : {piece.from, piece.to}) ends.emplace_back(z_order(node), static_cast<Index>(ends.size()));
  }
  std::ranges::sort(ends);
  std::vector<Node> nodes;
  std::vector<Index> node_of_end(ends.size());
  for (const auto& [order, end] : ends) {
    const Node node = end % 2 == 0 ? pieces[end / 2].from : pieces[end / 2].to;
    if (nodes.empty() || nodes.back() != node) nodes.push_back(node);
    node_of_end[end] = static_cast<Index>(nodes.size() - 1);
  }
  ends = {};

  Triangulator triangulator(std::move(nodes));
  Triangulation result;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    result.half_of_piece.push_back(triangulator.constrain(node_of_end[2 * i], node_of_end[2 * i + 1]));
  }
  result.mesh = std::move(triangulator).finish();
  result.first_piece.assign(result.mesh.size() / 2, kNone);
  result.next_piece.resize(pieces.size());
  for (auto piece = static_cast<Index>(pieces.size()); piece-- > 0;) {
    result.next_piece[piece] = std::exchange(result.first_piece[result.half_of_piece[piece] / 2], piece);
  }
  return result;
}

}  // namespace liminal::compiler
