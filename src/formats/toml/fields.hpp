// Typed reading of TOML, where every mistake is reported with its line.
#pragma once

// toml++ asserts on some bad input that it then reports properly.
#define TOML_ASSERT(expression) static_cast<void>(0)
#include <toml++/toml.h>

#include <optional>
#include <string>
#include <vector>

#include "liminal/plan.hpp"

namespace liminal::toml_format {

struct Limits {
  double least = -1e9;
  double most = 1e9;
};

inline constexpr Limits kHeightLimits{-2000, 2000};
inline constexpr Limits kLevelLimits{0, 4};  ///< of a light or a sound, against its usual
inline constexpr Limits kSizeLimits{0.01, 2000};

class Table;

/// For a table that was made in memory, and so has no lines to blame.
struct Origin {
  std::string where;
  std::vector<std::string>* unknown_keys = nullptr;  ///< if given, they are listed here and not refused
};

/// One value. Each reader throws `InputError` if it is of another kind.
class Value {
 public:
  Value(const toml::node& node, std::string key, const Origin* origin = nullptr)
      : node_(&node), key_(std::move(key)), origin_(origin) {}

  [[nodiscard]] const toml::node& node() const { return *node_; }
  /// As it was spelt.
  [[nodiscard]] const std::string& key() const { return key_; }

  [[nodiscard]] std::string where() const;
  [[noreturn]] void reject(const std::string& cause) const;

  [[nodiscard]] bool is_number() const { return node_->is_number(); }
  [[nodiscard]] bool is_text() const { return node_->is_string(); }
  [[nodiscard]] bool is_table() const { return node_->is_table(); }
  [[nodiscard]] bool is_list() const { return node_->is_array(); }

  [[nodiscard]] double precise_number(Limits limits = {}) const;
  [[nodiscard]] float number(Limits limits = {}) const { return static_cast<float>(precise_number(limits)); }
  [[nodiscard]] int whole_number(Limits limits) const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::string text() const;
  /// Text in lower case, since names ignore case.
  [[nodiscard]] std::string name() const;
  /// The position of the text among the choices.
  [[nodiscard]] std::size_t choice(const std::vector<std::string>& choices) const;
  [[nodiscard]] Colour colour() const;
  [[nodiscard]] Point point() const;
  /// `example` completes "... should be" when it is not a list of that many entries.
  [[nodiscard]] std::vector<Value> list(const std::string& example, std::size_t least = 0,
                                        std::size_t most = SIZE_MAX) const;
  /// The entries of a list, or else this value alone.
  [[nodiscard]] std::vector<Value> one_or_more() const {
    return is_list() ? list("a list that is not empty", 1) : std::vector{*this};
  }
  /// Fails on any key but those given.
  [[nodiscard]] Table table(const std::vector<std::string>& keys) const;
  /// The entries of a table whose keys are names that the author chose.
  [[nodiscard]] std::vector<std::pair<std::string, Value>> named_entries() const;

 private:
  [[noreturn]] void expected(const std::string& kind) const;

  const toml::node* node_;
  std::string key_;
  const Origin* origin_;
};

/// Keys ignore letter case, hyphens for underscores and the spelling "color".
class Table {
 public:
  Table(Value whole, std::vector<std::pair<std::string, Value>> entries)
      : whole_(std::move(whole)), entries_(std::move(entries)) {}

  [[nodiscard]] std::string where() const { return whole_.where(); }
  [[noreturn]] void reject(const std::string& cause) const { whole_.reject(cause); }

  [[nodiscard]] std::optional<Value> find(std::string_view key) const;
  [[nodiscard]] Value require(std::string_view key) const;
  /// The tables written as [[key]].
  [[nodiscard]] std::vector<Table> tables(std::string_view key, const std::vector<std::string>& keys) const;

  /// These leave `into` alone if the key is absent.
  void read(std::string_view key, float& into, Limits limits = {}) const;
  void read(std::string_view key, bool& into) const;
  void read(std::string_view key, Colour& into) const;
  void read(std::string_view key, Point& into) const;
  void read(std::string_view key, std::string& into) const;

 private:
  Value whole_;
  std::vector<std::pair<std::string, Value>> entries_;
};

}  // namespace liminal::toml_format
