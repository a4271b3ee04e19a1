#include "formats/io.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "liminal/error.hpp"

namespace liminal {
namespace {

constexpr std::uintmax_t kLargestFile = std::uintmax_t{512} << 20U;

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace

std::string read_file(const std::filesystem::path& file) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(file, error);
  if (error) throw InputError(file.string(), "cannot read it: " + error.message());
  if (size > kLargestFile) throw InputError(file.string(), "it is larger than the limit of 512 MB");
  std::string bytes(static_cast<std::size_t>(size), '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw InputError(file.string(), "cannot read it: " + last_error());
  }
  return bytes;
}

void write_file(const std::filesystem::path& file, std::string_view bytes) {
  if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) {
    throw InputError(file.string(), "cannot write it: " + last_error());
  }
}

bool is_among(std::span<const std::string> files, const std::filesystem::path& file) {
  std::error_code missing;
  return std::filesystem::exists(file, missing) && std::ranges::any_of(files, [&](const std::string& other) {
           return std::filesystem::equivalent(other, file, missing);
         });
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(folder.string(), "cannot make this folder: " + error.message());
}

std::filesystem::path unused_name(const std::filesystem::path& stem, std::string_view ending) {
  for (int number = 1;; ++number) {
    std::filesystem::path name = stem.string() + '-' + std::to_string(number) + std::string(ending);
    if (std::error_code error; !std::filesystem::exists(name, error)) return name;
  }
}

std::filesystem::path set_file_aside(const std::filesystem::path& file) {
  std::filesystem::path aside = unused_name(file.string() + ".kept", "");
  std::error_code error;
  std::filesystem::rename(file, aside, error);
  if (error) throw InputError(aside.string(), error.message());
  return aside;
}

}  // namespace liminal
