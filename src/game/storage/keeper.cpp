#include "game/storage/keeper.hpp"

#include <format>

#include "core/random.hpp"
#include "liminal/error.hpp"

namespace liminal {
namespace {

const std::string kSettingsName = "settings.json";

// Safe as a file's name anywhere. The number keeps apart games whose names differ only in what is left out.
std::string save_name_for(std::string_view id) {
  std::string name;
  std::uint32_t number = 0;
  for (const char letter : id) {
    const auto byte = static_cast<unsigned char>(letter);
    number = signature_of(number, std::uint32_t{byte});
    if (std::isalnum(byte) != 0 && name.size() < 40) name += static_cast<char>(std::tolower(byte));
  }
  return std::format("save-{}-{:08x}.json", name, number);
}

}  // namespace

Keeper::Keeper(Store* store, std::string_view game_id) : store_(store), save_name_(save_name_for(game_id)) {}

template <class T>
T Keeper::load(const std::string& name, T (*parse)(std::string_view, const std::string&)) {
  try {
    if (const auto text = store_ != nullptr ? store_->read(name) : std::nullopt) return parse(*text, name);
  } catch (const InputError& error) {
    trouble += error.what();
    try {
      trouble += ". It has been kept as " + store_->set_aside(name) + '\n';
    } catch (const InputError&) {
      protected_.insert(name);
      trouble += ". It is left as it is, and so nothing will be stored in its place.\n";
    }
  }
  return {};
}

Settings Keeper::load_settings() { return load(kSettingsName, parse_settings); }
Save Keeper::load_save() { return load(save_name_, parse_save); }
void Keeper::keep(const Settings& settings) { write(kSettingsName, to_text(settings)); }
void Keeper::keep(const Save& save) { write(save_name_, to_text(save)); }

void Keeper::write(const std::string& name, std::string text) {
  try {
    if (store_ != nullptr && !protected_.contains(name)) store_->write(name, std::move(text));
  } catch (const InputError& error) {
    trouble = error.what();
  }
}

}  // namespace liminal
