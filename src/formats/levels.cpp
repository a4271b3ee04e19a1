#include "formats/doom/import.hpp"
#include "formats/grid/grid.hpp"
#include "formats/io.hpp"
#include "formats/pictures.hpp"
#include "formats/text.hpp"
#include "formats/tiled/import.hpp"
#include "liminal/files.hpp"

namespace liminal {
namespace {

Plan parse_text(std::string_view text, const std::filesystem::path& file) {
  if (text.contains('\0'))
    throw InputError(file.string(), "it is neither a WAD nor UTF-8 text; if it is text, save it as UTF-8");
  text = without_byte_order_mark(text);
  if (trimmed(text).empty()) throw InputError(file.string(), "it is empty");
  const std::string extension = lower_case(file.extension().string());
  const std::string head = lower_case(trimmed(text).substr(0, 200));
  if (extension == ".toml" || text.contains("[[room]]") || text.contains("[[grid]]")) return parse_level(text, file);
  if (extension == ".cub") return grid::import_cub(text, file);
  if (extension == ".tmx" || extension == ".tmj" || (extension == ".json" && !head.starts_with('[')) ||
      head.starts_with("<?xml") || text.contains("\"tilewidth\"")) {
    return tiled::import_map(text, file);
  }
  return head.contains("octile") ? grid::import_moving_ai(text, file) : grid::import_text(text, file);
}

}  // namespace

Plan parse_level(std::string_view text, const std::filesystem::path& file) {
  std::vector<std::string> files;
  Plan plan = parse_level(text, file, pictures_in(file.parent_path(), files));
  plan.files = std::move(files);
  return plan;
}

void write_level(const std::filesystem::path& file, const Plan& plan) {
  const std::string folder = file.stem().string() + "_pictures";
  const auto write_picture = [&](const std::string& name, const Image& picture) {
    std::filesystem::create_directory(file.parent_path() / folder);
    // Names have no dots, so this makes none that another picture could have.
    std::string path = folder + '/' + name;
    while (is_among(plan.files, file.parent_path() / (path + ".png"))) path += ".new";
    write_png(file.parent_path() / (path + ".png"), picture);
    return path + ".png";
  };
  write_file(file, spell_level(plan, write_picture));
}

Plan parse_plan(std::string bytes, const std::filesystem::path& file, const ReadOptions& options) {
  if (lower_case(file.extension().string()) == ".wad" || bytes.starts_with("IWAD") || bytes.starts_with("PWAD")) {
    return doom::import_map(doom::Wad(file.string(), std::move(bytes)), options);
  }
  Plan plan = parse_text(bytes, file);
  // They keep their places in the list, since rules may name them.
  if (!options.things) {
    for (Plan::Thing& thing : plan.things) thing.material = kNone;
  }
  return plan;
}

Plan read_plan(const std::filesystem::path& file, const ReadOptions& options) {
  Plan plan = parse_plan(read_file(file), file, options);
  plan.files.push_back(file.string());
  if (!options.iwad.empty()) plan.files.push_back(options.iwad.string());
  return plan;
}

std::vector<std::string> maps_in(const std::filesystem::path& wad) {
  return doom::Wad(wad.string(), read_file(wad)).map_names();
}

}  // namespace liminal
