#include "cli/generate_arguments.hpp"

#include "formats/text.hpp"

namespace liminal::cli {

void declare_generating(Arguments& arguments, GenerateOptions& options) {
  arguments.number("--rooms", options.rooms, GenerateOptions::kFewestRooms, GenerateOptions::kMostRooms,
                   "How many rooms to generate (default 40)");
  arguments.number("--strangeness", options.strangeness, 0, 1,
                   "How much of a generated level cannot exist (default 0.5)");
  arguments.number("--loops", options.loops, 0, 1, "The share of spare ways that are opened (default 0.25)");
  std::vector<std::string> themes = backrooms_themes();
  std::ranges::copy(voronoi_themes(), std::back_inserter(themes));
  std::string form;
  for (const std::string& theme : themes) form += (form.empty() ? "" : "|") + theme;
  const auto read_theme = [&options, themes](const std::string& text) {
    return std::ranges::contains(themes, options.theme = lower_case(text));
  };
  arguments.custom("--theme", form, read_theme, "The first three are for backrooms (default: the seed mixes them)");
  arguments.flag("--hall", options.hall, "Keep a Voronoi diagram as one great hall");
}

Plan generate_plan(const std::string& kind, const GenerateOptions& options) {
  if (kind == "endless") return generate_blocks_round({}, options);
  return kind == "voronoi" ? generate_voronoi(options) : generate_backrooms(options);
}

}  // namespace liminal::cli
