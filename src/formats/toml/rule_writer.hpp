#pragma once

#include "formats/toml/entry.hpp"

namespace liminal::toml_format {

/// How the rest of a level has been written.
class Naming {
 public:
  virtual std::string name_of(Subject subject) = 0;
  virtual const std::string& material(Index index) = 0;
  [[nodiscard]] virtual Entry facing(const Plan::Place& place) const = 0;
  /// `from_key` is the key for the side that it leaves.
  [[nodiscard]] virtual Entry entry_of(const Plan::Portal& portal, std::string_view from_key) const = 0;

 protected:
  ~Naming() = default;
};

/// A plan's sounds, counters and rules, as TOML.
std::string spell_rules(const Plan& plan, Naming& naming);

Entry& set_motion(Entry& entry, const Motion& motion);

}  // namespace liminal::toml_format
