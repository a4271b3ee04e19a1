#include "formats/site.hpp"

#include <miniz.h>

#include <memory>

#include "formats/io.hpp"
#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace {

using Files = std::map<std::string, std::string>;

// Hosts seldom compress a kind of file that they do not know.
std::string deflated(std::string_view bytes) {
  mz_ulong size = mz_compressBound(bytes.size());
  std::string packed(size, '\0');
  mz_compress(reinterpret_cast<unsigned char*>(packed.data()), &size,
              reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  return packed.substr(0, size);
}

void write_zip(const std::filesystem::path& output, const Files& files) {
  mz_zip_archive zip{};
  const std::unique_ptr<mz_zip_archive, decltype(&mz_zip_end)> release(&zip, mz_zip_end);
  const auto require = [&](mz_bool succeeded) {
    if (succeeded == MZ_FALSE)
      throw InputError(output.string(),
                       std::string("cannot write it: ") + mz_zip_get_error_string(mz_zip_get_last_error(&zip)));
  };
  require(mz_zip_writer_init_file(&zip, output.string().c_str(), 0));
  for (const auto& [name, bytes] : files)
    require(mz_zip_writer_add_mem(&zip, name.c_str(), bytes.data(), bytes.size(), MZ_BEST_COMPRESSION));
  require(mz_zip_writer_finalize_archive(&zip));
  require(mz_zip_writer_end(&zip));
}

}  // namespace

void write_site(const std::filesystem::path& output, const std::filesystem::path& runtime, const Pack& pack) {
  std::error_code error;
  if (!std::filesystem::exists(runtime / "liminal.wasm", error))
    throw InputError(runtime.string(), "the web runtime is not here; build it once with ./dev web");
  Files files{{"game.pack", deflated(pack.bytes())}};
  for (const auto& entry : std::filesystem::directory_iterator(runtime))
    files[entry.path().filename().string()] = read_file(entry.path());
  if (lower_case(output.extension().string()) == ".zip") return write_zip(output, files);
  make_folder(output);
  if (!std::filesystem::is_empty(output) && !std::filesystem::exists(output / "game.pack"))
    throw InputError(output.string(), "this folder holds something other than an earlier export; name a new one");
  for (const auto& [name, bytes] : files) write_file(output / name, bytes);
}

}  // namespace liminal
