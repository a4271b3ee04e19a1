// The encodings of a layer's cells.
#include <zlib.h>
#include <zstd.h>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <cstring>
#include <format>

#include "formats/text.hpp"
#include "formats/tiled/document.hpp"
#include "liminal/error.hpp"

namespace liminal::tiled {
namespace {

std::string from_base64(std::string text, const std::string& where) {
  using namespace boost::archive::iterators;
  std::erase_if(text,
                [](char letter) { return letter == '=' || std::isspace(static_cast<unsigned char>(letter)) != 0; });
  std::string bytes;
  try {
    std::copy_n(transform_width<binary_from_base64<const char*>, 8, 6>(text.c_str()), text.size() * 6 / 8,
                std::back_inserter(bytes));
  } catch (const dataflow_exception&) {
    throw InputError(where, "its data is not base64");
  }
  return bytes;
}

// Never makes more than `size` bytes, whatever the data asks for. Empty if it holds more, or is damaged.
std::string decompressed(std::string packed, const std::string& compression, std::size_t size,
                         const std::string& where) {
  if (compression.empty()) return packed;
  std::string bytes(size, '\0');
  if (compression == "zstd") {
    const std::size_t made = ZSTD_decompress(bytes.data(), size, packed.data(), packed.size());
    bytes.resize(ZSTD_isError(made) != 0 ? 0 : made);
    return bytes;
  }
  if (compression != "zlib" && compression != "gzip")
    throw InputError(where, std::format("the compression \"{}\" is not known", compression));
  constexpr int kEitherWrapper = MAX_WBITS + 32;
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(size)};
  const bool is_whole = inflateInit2(&stream, kEitherWrapper) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  bytes.resize(is_whole ? stream.total_out : 0);
  inflateEnd(&stream);
  return bytes;
}

}  // namespace

std::vector<std::uint32_t> decode_cells(const Json& data, const Json& layer, std::size_t count,
                                        const std::string& where) {
  std::vector<std::uint32_t> cells;
  const auto add = [&](std::optional<double> number) {
    if (!number || *number < 0 || *number > UINT32_MAX || *number != std::floor(*number)) {
      throw InputError(where, std::format("cell {} is not the number of a tile", cells.size() + 1));
    }
    cells.push_back(static_cast<std::uint32_t>(*number));
  };
  if (data.is_array()) {
    for (const Json& cell : data) add(cell.is_number() ? std::optional(cell.get<double>()) : std::nullopt);
  } else if (layer.value("encoding", "") == "base64") {
    const std::string bytes =
        decompressed(from_base64(data.get<std::string>(), where), layer.value("compression", ""), 4 * count, where);
    if (bytes.size() != 4 * count)
      throw InputError(where,
                       std::format("its data is damaged, or is not the {} cells that its size calls for", count));
    cells.resize(count);
    if (count > 0) std::memcpy(cells.data(), bytes.data(), bytes.size());
  } else {
    for (const std::string_view word : words_of(data.get_ref<const std::string&>(), ", \t\r\n"))
      add(parse_number(word));
  }
  if (cells.size() != count)
    throw InputError(where, std::format("it has {} cells, but its size calls for {}", cells.size(), count));
  return cells;
}

}  // namespace liminal::tiled
