// Doom's container: a list of named lumps.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace liminal::doom {

/// A lump's bytes. Every read is checked, and throws `InputError` naming the file and lump.
class Lump {
 public:
  Lump(std::string_view file, std::string name, std::string_view bytes)
      : file_(file), name_(std::move(name)), bytes_(bytes) {}

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  [[nodiscard]] std::string where() const;
  [[noreturn]] void reject(const std::string& cause) const;

  [[nodiscard]] std::string_view bytes(std::size_t offset, std::size_t count) const;
  [[nodiscard]] std::uint8_t u8(std::size_t offset) const { return static_cast<std::uint8_t>(bytes(offset, 1)[0]); }
  [[nodiscard]] std::uint16_t u16(std::size_t offset) const {
    return static_cast<std::uint16_t>(u8(offset) | u8(offset + 1) << 8U);
  }
  [[nodiscard]] std::int16_t i16(std::size_t offset) const { return static_cast<std::int16_t>(u16(offset)); }
  [[nodiscard]] std::uint32_t u32(std::size_t offset) const {
    return u16(offset) | std::uint32_t{u16(offset + 2)} << 16U;
  }
  /// Eight bytes, up to the first zero, in upper case.
  [[nodiscard]] std::string name_at(std::size_t offset) const;

  /// How many records of that size it holds. They must fill it.
  [[nodiscard]] std::size_t count_records(std::size_t record_size) const;

 private:
  std::string_view file_;
  std::string name_;
  std::string_view bytes_;
};

/// Its lumps point into it, so it stays where it is made.
class Wad {
 public:
  Wad(std::string file, std::string bytes);
  Wad(const Wad&) = delete;
  Wad& operator=(const Wad&) = delete;

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] const std::vector<Lump>& lumps() const { return lumps_; }

  /// Whether the lump is the marker that a map's own lumps follow.
  [[nodiscard]] bool starts_map(std::size_t index) const;
  [[nodiscard]] std::vector<std::string> map_names() const;

 private:
  std::string file_;
  std::string bytes_;
  std::vector<Lump> lumps_;
};

}  // namespace liminal::doom
