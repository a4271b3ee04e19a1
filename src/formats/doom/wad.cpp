#include "formats/doom/wad.hpp"

#include <format>

#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal::doom {

std::string Lump::where() const { return std::format("{}: lump {}", file_, name_); }

void Lump::reject(const std::string& cause) const { throw InputError(where(), cause); }

std::string_view Lump::bytes(std::size_t offset, std::size_t count) const {
  if (offset > size() || count > size() - offset)
    reject(std::format("it is cut off: it has {} bytes and needs {}", size(), offset + count));
  return bytes_.substr(offset, count);
}

std::string Lump::name_at(std::size_t offset) const {
  const std::string_view field = bytes(offset, 8);
  return upper_case(field.substr(0, field.find('\0')));
}

std::size_t Lump::count_records(std::size_t record_size) const {
  if (size() % record_size != 0)
    reject(std::format("it is cut off: {} bytes is not a whole number of {}-byte records", size(), record_size));
  return size() / record_size;
}

Wad::Wad(std::string file, std::string bytes) : file_(std::move(file)), bytes_(std::move(bytes)) {
  constexpr std::size_t kHeaderSize = 12;
  constexpr std::size_t kEntrySize = 16;
  if (!bytes_.starts_with("IWAD") && !bytes_.starts_with("PWAD"))
    throw InputError(file_, "it is not a WAD: it does not begin with IWAD or PWAD");
  const auto require = [&](std::uint64_t end, const std::string& part) {
    if (end > bytes_.size())
      throw InputError(file_,
                       std::format("it is cut off: {} ends at byte {}, but the file has {}", part, end, bytes_.size()));
  };
  require(kHeaderSize, "the header");
  const Lump whole(file_, "", bytes_);
  const std::uint64_t directory = whole.u32(8);
  const std::uint64_t end = directory + std::uint64_t{whole.u32(4)} * kEntrySize;
  require(end, "the directory of lumps");
  for (std::size_t entry = directory; entry < end; entry += kEntrySize) {
    const std::uint32_t size = whole.u32(entry + 4);
    const std::uint64_t start = size == 0 ? 0 : whole.u32(entry);
    require(start + size, "lump " + whole.name_at(entry + 8));
    lumps_.emplace_back(file_, whole.name_at(entry + 8), whole.bytes(start, size));
  }
}

bool Wad::starts_map(std::size_t index) const {
  return index + 1 < lumps_.size() && (lumps_[index + 1].name() == "THINGS" || lumps_[index + 1].name() == "TEXTMAP");
}

std::vector<std::string> Wad::map_names() const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < lumps_.size(); ++i) {
    if (starts_map(i)) names.push_back(lumps_[i].name());
  }
  return names;
}

}  // namespace liminal::doom
