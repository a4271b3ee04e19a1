#include "formats/pictures.hpp"

#include <png.h>

#include <bit>
#include <format>
#include <memory>
#include <utility>

#include "formats/io.hpp"
#include "formats/text.hpp"

namespace liminal {

static_assert(std::endian::native == std::endian::little, "pixels are handed to libpng as bytes");

std::filesystem::path beside(const std::filesystem::path& folder, std::string path) {
  std::ranges::replace(path, '\\', '/');
  return folder / path;
}

Image read_picture(const std::filesystem::path& file, int largest_side) {
  if (lower_case(file.extension().string()) == ".xpm") return parse_xpm(read_file(file), file.string());
  return read_png(file, largest_side);
}

PictureReader pictures_in(const std::filesystem::path& folder, std::vector<std::string>& files) {
  return [folder, &files](const std::string& path) {
    return read_picture(files.emplace_back(beside(folder, path).string()));
  };
}

Image read_png(const std::filesystem::path& file, int largest_side) {
  return parse_png(read_file(file), file.string(), largest_side);
}

Image parse_png(std::string_view bytes, const std::string& where, int largest_side) {
  png_image png{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> release(&png, png_image_free);
  const auto require = [&](int succeeded) {
    if (succeeded == 0) throw InputError(where, std::format("cannot read it as a PNG picture: {}", +png.message));
  };
  require(png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()));
  if (std::cmp_greater(std::max(png.width, png.height), largest_side) ||
      std::uint64_t{png.width} * png.height > Material::kMostTexels) {
    throw InputError(where, std::format("it is {}x{}, and a picture may have at most {} pixels each way and {} in all",
                                        png.width, png.height, largest_side, Material::kMostTexels));
  }
  png.format = PNG_FORMAT_BGRA;
  png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // as editors mean it; libpng would take 16 bits as linear
  Image image(static_cast<int>(png.width), static_cast<int>(png.height));
  require(png_image_finish_read(&png, nullptr, &image.at(0, 0), static_cast<png_int_32>(image.stride() * 4), nullptr));
  return image;
}

void write_png(const std::filesystem::path& file, const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width()),
                .height = static_cast<png_uint_32>(image.height()),
                .format = PNG_FORMAT_BGRA,
                .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, &image.at(0, 0),
                                static_cast<png_int_32>(image.stride() * 4), nullptr) == 0) {
    throw InputError(file.string(), png.message);
  }
  write_file(file, std::string_view(bytes).substr(0, size));
}

void write_pfm(const std::filesystem::path& file, std::span<const float> depths, int width) {
  const auto row_size = static_cast<std::size_t>(width);
  std::string bytes = std::format("Pf\n{} {}\n-1.0\n", width, depths.size() / row_size);
  for (; !depths.empty(); depths = depths.first(depths.size() - row_size)) {
    bytes.append(reinterpret_cast<const char*>(depths.last(row_size).data()), row_size * sizeof(float));
  }
  write_file(file, bytes);
}

}  // namespace liminal
