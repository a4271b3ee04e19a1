#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <filesystem>
#include <format>
#include <iostream>
#include <nlohmann/json.hpp>

#include "formats/text.hpp"
#include "liminal/renderer.hpp"

namespace liminal::cli {
namespace {

template <class T>
bool read_number(std::string_view text, T& into, T least, T most) {
  const std::optional<double> number = parse_number(text);
  if (!number || *number < least || *number > most || (std::is_integral_v<T> && *number != std::floor(*number)))
    return false;
  into = static_cast<T>(*number);
  return true;
}

}  // namespace

bool read_seed(std::string_view text, std::uint32_t& seed) {
  return read_number<std::uint32_t>(text, seed, 0, UINT32_MAX);
}

void Arguments::required(const std::string& name, std::string& into, const std::string& help) {
  app_.add_option(name, into, help)->required()->type_name("");
}

void Arguments::text(const std::string& name, std::string& into, const std::string& help) {
  app_.add_option(name, into, help);
}

void Arguments::flag(const std::string& name, bool& into, const std::string& help) { app_.add_flag(name, into, help); }

void Arguments::number(const std::string& name, int& into, int least, int most, const std::string& help) {
  custom(
      name, std::format("{}..{}", least, most),
      [&into, least, most](const std::string& text) { return read_number(text, into, least, most); }, help);
}

void Arguments::number(const std::string& name, float& into, float least, float most, const std::string& help) {
  custom(
      name, std::format("{}..{}", least, most),
      [&into, least, most](const std::string& text) { return read_number(text, into, least, most); }, help);
}

void Arguments::custom(const std::string& name, const std::string& form,
                       const std::function<bool(const std::string&)>& read, const std::string& help, bool is_required) {
  const auto store = [=](const std::string& value) {
    if (!read(value)) throw CLI::ValidationError(name, std::format("\"{}\" should be {}", value, form));
  };
  app_.add_option_function<std::string>(name, store, help)->type_name(form)->trigger_on_parse()->required(is_required);
}

void Arguments::output(std::string& into, const std::string& ending, bool is_required) {
  const auto read = [&into, ending](const std::string& text) {
    const std::string given = lower_case(std::filesystem::path(into = text).extension().string());
    return given.empty() || given == ending;
  };
  custom("-o,--output", "FILE" + ending, read,
         is_required ? "The file to write" : "Write one frame to this file, with no window", is_required);
}

void Arguments::size(Size& into) {
  const auto read = [&into](const std::string& text) {
    const std::size_t times = text.find_first_of("xX");
    return times != std::string::npos && read_number(text.substr(0, times), into.width, 1, Renderer::kLargestSide) &&
           read_number(text.substr(times + 1), into.height, 1, Renderer::kLargestSide);
  };
  custom("--size", std::format("WxH, each 1..{}", Renderer::kLargestSide), read, "In pixels (default 1280x720)");
}

void Arguments::threads(int& into) {
  number("--threads", into, 1, 256, "Threads to draw with (default: one for each core)");
}

int dispatch(const std::vector<Listing>& commands, int count, char** arguments) {
  CLI::App app("Walk spaces that cannot exist. With no command, it opens the game.", "liminal");
  app.set_version_flag("--version", "liminal " LIMINAL_VERSION);
  app.require_subcommand(0, 1);
  for (const Listing& listing : commands) {
    Arguments declared(*app.add_subcommand(listing.name, listing.help));
    listing.command->declare(declared);
  }
  try {
    std::vector<std::string> reversed(std::reverse_iterator(arguments + count), std::reverse_iterator(arguments + 1));
    // A level by itself, as when a file is dropped on the program, is for the first command.
    const std::string first = count > 1 ? reversed.back() : "-";
    std::error_code missing;
    if (!first.starts_with('-') && !std::ranges::contains(commands, first, &Listing::name) &&
        (first.find_first_of(".:") != std::string::npos || std::filesystem::exists(first, missing)))
      reversed.push_back(commands.front().name);
    app.parse(reversed);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  const auto named =
      std::ranges::find_if(commands, [&](const Listing& listing) { return app.got_subcommand(listing.name); });
  return (named != commands.end() ? *named : commands.front()).command->run();
}

void print_figures(const std::vector<Figure>& figures, bool as_json) {
  nlohmann::ordered_json object;
  for (const auto& [key, value] : figures) {
    std::visit([&](const auto& known) { object[key] = known; }, value);
    if (const auto* number = std::get_if<double>(&value)) object[key] = std::round(*number * 1e4) / 1e4;
  }
  if (as_json) {
    std::cout << object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
    return;
  }
  for (const auto& [key, value] : object.items()) {
    std::cout << key << ": " << (value.is_array() ? std::to_string(value.size()) : value.dump()) << '\n';
    if (!value.is_array()) continue;
    for (const auto& entry : value)
      std::cout << "  " << (entry.is_string() ? entry.get<std::string>() : entry.dump()) << '\n';
  }
}

void print_warnings(const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) std::cerr << "warning: " << warning << '\n';
}

}  // namespace liminal::cli
