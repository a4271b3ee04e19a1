#pragma once

#include <map>

#include "liminal/plan.hpp"
#include "liminal/story.hpp"

namespace liminal {

/// A game or a level with all that it needs, for the browser. It holds plans and not compiled levels, since baked light
/// is many times their size. docs/shipping.md gives the layout. Each function throws `InputError` when it cannot.
class Pack {
 public:
  /// The name of the only level, in a pack with no story.
  static constexpr const char* kOnlyLevel = "level.toml";

  Pack() = default;
  Pack(std::string_view bytes, const std::string& where);

  void add_story(std::string text) { files_["game.toml"] = std::move(text); }
  void add_level(const std::string& name, const Plan& plan);

  static std::uint32_t checksum_of(std::string_view bytes);

  [[nodiscard]] std::string bytes() const;
  [[nodiscard]] std::optional<Story> story() const;
  [[nodiscard]] Plan level(const std::string& name) const;

 private:
  [[nodiscard]] const std::string& file(const std::string& name) const;

  std::map<std::string, std::string> files_;
};

}  // namespace liminal
