// Spelling values and tables as TOML, in the order and layout that a person would.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "liminal/plan.hpp"

namespace liminal::toml_format {

class Entry;

/// Text that is TOML already.
struct Spelt {
  std::string text;

  friend bool operator==(const Spelt&, const Spelt&) = default;
};

std::string spell(bool flag);
std::string spell(int number);
std::string spell(float number);
std::string spell(double number);
std::string spell(const std::string& text);
std::string spell(const char* text) = delete;
std::string spell(Colour colour);
std::string spell(Vec2 pair);
std::string spell(Point point);
std::string spell(const Entry& table);
inline std::string spell(const Spelt& value) { return value.text; }
/// On one line if it fits.
std::string spell_list(const std::vector<std::string>& items);

template <class T>
std::string spell(const std::vector<T>& values) {
  std::vector<std::string> items;
  items.reserve(values.size());
  for (const T& value : values) items.push_back(spell(value));
  return spell_list(items);
}

/// One table's keys.
class Entry {
 public:
  Entry& set(std::string_view key, const auto& value) {
    pairs_.push_back(std::string(key) + " = " + spell(value));
    return *this;
  }

  /// Leaves it out if it has its usual value.
  template <class T>
  Entry& set(std::string_view key, const T& value, const std::type_identity_t<T>& usual) {
    return value == usual ? *this : set(key, value);
  }

  [[nodiscard]] std::size_t size() const { return pairs_.size(); }
  [[nodiscard]] std::string joined(std::string_view separator) const;
  /// With a heading such as "[[room]]", or nothing if it is empty.
  [[nodiscard]] std::string under(std::string_view heading) const;

 private:
  std::vector<std::string> pairs_;
};

/// Gives out names that are all different, and can be keys or files' names.
class Namer {
 public:
  explicit Namer(std::set<std::string> taken = {}) : taken_(std::move(taken)) {}

  std::string claim(std::string_view wanted, std::string_view otherwise);

 private:
  std::set<std::string> taken_;
  std::map<std::string, int> last_numbers_;
};

}  // namespace liminal::toml_format
