#include "formats/doom/import.hpp"
#include "formats/io.hpp"
#include "liminal/files.hpp"

namespace liminal {

Plan read_plan(const std::filesystem::path& file, const ReadOptions& options) {
  const std::string extension = lower_case(file.extension().string());
  std::string bytes = read_file(file);
  if (extension == ".wad" || bytes.starts_with("IWAD") || bytes.starts_with("PWAD")) {
    return doom::import_map(doom::Wad(file.string(), std::move(bytes)), options);
  }
  Plan plan = parse_level(bytes, file);
  if (!options.things) plan.things.clear();
  return plan;
}

std::vector<std::string> maps_in(const std::filesystem::path& wad) {
  return doom::Wad(wad.string(), read_file(wad)).map_names();
}

}  // namespace liminal
