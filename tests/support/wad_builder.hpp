// Writes small WADs, from the format's description.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace liminal::test {

using Lumps = std::vector<std::pair<std::string, std::string>>;

inline std::string shorts(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += {static_cast<char>(value), static_cast<char>(value >> 8)};
  return bytes;
}

inline std::string long_of(std::size_t value) {
  return shorts({static_cast<int>(value & 0xFFFFU), static_cast<int>(value >> 16U)});
}

inline std::string name_of(std::string name) {
  name.resize(8);
  return name;
}

inline std::string wad_of(const Lumps& lumps) {
  std::string body;
  std::string directory;
  for (const auto& [name, bytes] : lumps) {
    directory += long_of(12 + body.size()) + long_of(bytes.size()) + name_of(name);
    body += bytes;
  }
  return "PWAD" + long_of(lumps.size()) + long_of(12 + body.size()) + body + directory;
}

}  // namespace liminal::test
