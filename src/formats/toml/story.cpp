// game.toml: what makes a folder of levels a game.
#include <format>

#include "formats/io.hpp"
#include "formats/toml/reader.hpp"
#include "liminal/files.hpp"

namespace liminal {

Story parse_story(std::string_view text, const std::filesystem::path& file) {
  using namespace toml_format;
  constexpr std::size_t kMostLevels = 1000;
  constexpr std::size_t kMostExtras = 8;
  const toml::table document = parse_document(text, file.string(), "game");
  const Table root =
      Value(document, "the game")
          .table({"version", "id", "title", "subtitle", "ending", "levels", "backdrop", "keep", "extra", "endless"});
  const auto path_of = [](const Value& value) {
    std::string path = value.text();
    std::ranges::replace(path, '\\', '/');
    return path;
  };
  Story story{.title = root.require("title").text()};
  story.id = root.find("id").transform(&Value::text).value_or(story.title);
  root.read("subtitle", story.subtitle);
  root.read("ending", story.ending);
  root.read("endless", story.endless);
  for (const Value& level :
       root.require("levels").list(R"(a list of 1 to 1,000 files, such as ["first.toml"])", 1, kMostLevels)) {
    if (story.find(path_of(level)) != nullptr) level.reject(std::format(R"("{}" is in the list twice)", level.text()));
    story.levels.push_back(path_of(level));
  }
  story.backdrop = root.find("backdrop").transform(path_of).value_or(story.levels.front());
  if (const auto kept = root.find("keep")) {
    for (const Value& name : kept->one_or_more()) story.kept.push_back(name.name());
  }
  for (const Table& extra : root.tables("extra", {"title", "level"})) {
    if (story.extras.size() == kMostExtras) extra.reject("the menu has room for 8 extras");
    story.extras.push_back({path_of(extra.require("level")), extra.require("title").text()});
  }
  return story;
}

std::filesystem::path story_file_in(const std::filesystem::path& folder) {
  std::filesystem::path file = folder / "game.toml";
  if (std::error_code error; !std::filesystem::exists(file, error))
    throw InputError(folder.string(),
                     "this folder has no game.toml; name a level in it, or start a game with: liminal new DIR");
  return file;
}

Story read_story(const std::filesystem::path& folder) {
  const std::filesystem::path file = story_file_in(folder);
  return parse_story(read_file(file), file);
}

}  // namespace liminal
