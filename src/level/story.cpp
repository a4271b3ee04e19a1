#include "liminal/story.hpp"

#include <algorithm>

namespace liminal {

std::set<std::string> Story::all_levels() const {
  std::set<std::string> names(levels.begin(), levels.end());
  names.insert(backdrop);
  for (const Entry& extra : extras) names.insert(extra.level);
  return names;
}

const std::string* Story::find(std::string_view name) const {
  const auto is_named = [&](std::string_view level) {
    const auto fold = [](unsigned char letter) { return std::tolower(letter); };
    return std::ranges::equal(level, name, {}, fold, fold) ||
           std::ranges::equal(level.substr(0, level.rfind('.')), name, {}, fold, fold);
  };
  const auto found = std::ranges::find_if(levels, is_named);
  return found != levels.end() ? &*found : nullptr;
}

}  // namespace liminal
