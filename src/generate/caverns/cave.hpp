// The stages of making caverns: dig rooms and pathways out of a diagram, shape their floors, and build the plan.
#pragma once

#include "generate/caverns/diagram.hpp"
#include "generate/site.hpp"

namespace liminal::generate {

inline constexpr double kNarrowestDoor = 1;

enum class Landform : std::uint8_t { kGrotto, kTerraces, kPit, kMound, kLake, kColumns, kCrystals, kSinkhole };

struct Chamber {
  std::vector<Index> cells;  ///< its heart first
  Landform landform = Landform::kGrotto;
};

struct Cave {
  struct Cell {
    Index chamber = kNone;  ///< that it is in, or for a pathway the one that it leads out of
    bool is_dug = false;
    bool is_pathway = false;
    std::vector<Index> ways;  ///< the neighbours that a body must be able to walk to. Others may be cliffs
    bool is_stairs = false;
    Heights heights;
  };

  Diagram diagram;
  std::vector<Cell> cells;
  std::vector<Chamber> chambers;
  std::vector<std::vector<Index>> pathways;  ///< the cells along each of the site's first links
};

/// Fills in the site's links too.
Cave dig_cave(const GenerateOptions& options, Site& site);

/// Gives every dug cell a floor and ceiling.
void shape_cave(Cave& cave, bool is_hall, Random& random);

/// A cell of stairs as treads, each an outline and the height of its floor.
std::vector<std::pair<std::vector<Point>, float>> treads_of(const Cave& cave, Index cell);

}  // namespace liminal::generate
