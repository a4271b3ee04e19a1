#pragma once

#include <deque>

#include "game/storage/keeper.hpp"

namespace liminal {

/// The page's storage, as the page handed it over at the start. Changes wait here for the page to carry them out.
class PageStore final : public Store {
 public:
  struct Change {
    std::string name;
    std::string text;  ///< none removes the file
  };

  std::optional<std::string> read(const std::string& name) override {
    return files.contains(name) ? std::optional(files.at(name)) : std::nullopt;
  }

  void write(const std::string& name, std::string bytes) override {
    changes.push_back({name, files[name] = std::move(bytes)});
  }

  std::string set_aside(const std::string& name) override {
    int number = 1;
    const auto aside = [&] { return name + ".kept-" + std::to_string(number); };
    while (files.contains(aside())) ++number;
    const std::string kept = aside();
    write(kept, files.extract(name).mapped());
    changes.push_back({name, ""});
    return kept + " in this browser's storage";
  }

  std::map<std::string, std::string> files;
  std::deque<Change> changes;
};

}  // namespace liminal
