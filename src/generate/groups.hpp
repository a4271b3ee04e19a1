// Numbered things that are joined into groups, each known by one of its members.
#pragma once

#include <numeric>
#include <vector>

#include "liminal/world.hpp"

namespace liminal::generate {

class Groups {
 public:
  explicit Groups(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

  Index root_of(Index member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  /// Both must be roots, and only `kept` stays one.
  void join(Index absorbed, Index kept) { parents_[absorbed] = kept; }

 private:
  std::vector<Index> parents_;
};

}  // namespace liminal::generate
