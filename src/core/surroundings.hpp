// The beam walk all the way round a point, out to a distance.
#pragma once

#include <array>
#include <span>

#include "core/beam.hpp"

namespace liminal {

/// As much of an edge as can be reached in a straight line from the centre.
struct Border {
  const Wedge& wedge;
  const Exit& exit;
  const Pose& centre;  ///< in the coordinates of the wedge's cell
  Vec2 from;           ///< in the centre's frame
  Vec2 to;
  float distance;  ///< from the centre

  /// Whether it leads on, through a gap of any height.
  [[nodiscard]] bool is_open(const Scene& scene) const {
    if (exit.beyond == nullptr) return false;
    const Heights gap = opening(scene, wedge.eye, *exit.beyond, exit.portal);
    return gap.ceiling > gap.floor;
  }
};

class Explorer {
 public:
  /// Is given the centre in the coordinates of each cell, perhaps often.
  virtual void enter(const Pose& centre) = 0;
  /// Returns whether to look across the edge.
  virtual bool visit(const Border& border) = 0;

 protected:
  ~Explorer() = default;
};

/// Visits the edges of every cell within `reach` of `centre`, in the centre's own metres.
void walk_surroundings(const Scene& scene, const Pose& centre, float reach, Traveller traveller,
                       std::span<Wedge> memory, Explorer& explorer);

/// The same with a function for each of the explorer's.
template <class Visit, class Enter = void (*)(const Pose&)>
  requires std::predicate<Visit, const Border&>
void walk_surroundings(
    const Scene& scene, const Pose& centre, float reach, Traveller traveller, std::span<Wedge> memory, Visit visit,
    Enter enter = [](const Pose&) {}) {
  struct Adapter final : Explorer {
    Adapter(Visit& visiting, Enter& entering) : on_border(visiting), on_cell(entering) {}
    void enter(const Pose& there) override { on_cell(there); }
    bool visit(const Border& border) override { return on_border(border); }

    Visit& on_border;
    Enter& on_cell;
  } adapter(visit, enter);
  walk_surroundings(scene, centre, reach, traveller, memory, adapter);
}

/// Memory for a walk. It is left as it is found, since clearing it would take longer than most walks do.
template <std::size_t kCount>
union Wedges {
  Wedges() {}  // NOLINT(modernize-use-equals-default)
  operator std::span<Wedge>() { return all; }

  std::array<Wedge, kCount> all;
};

/// Enough for a walk of a few metres.
using NearbyWedges = Wedges<72>;

}  // namespace liminal
