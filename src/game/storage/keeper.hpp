#pragma once

#include <set>

#include "game/storage/records.hpp"

namespace liminal {

/// Where a host keeps small files from one run to the next. Each function throws `InputError` when it cannot.
class Store {
 public:
  virtual ~Store() = default;

  /// Nothing if there is no such file.
  virtual std::optional<std::string> read(const std::string& name) = 0;
  /// The file is left as it was or as given, whenever the program is stopped. A failure may be told at a later call.
  virtual void write(const std::string& name, std::string bytes) = 0;
  /// Gives a file a name that no other has, and returns where it then is.
  virtual std::string set_aside(const std::string& name) = 0;
};

/// Loads and stores settings and saves, and never writes over what it could not read.
class Keeper {
 public:
  /// With no store, nothing lasts.
  Keeper(Store* store, std::string_view game_id);

  Settings load_settings();
  Save load_save();
  void keep(const Settings& settings);
  void keep(const Save& save);

  /// What has gone wrong, for the player. It is theirs to clear.
  std::string trouble;

 private:
  template <class T>
  T load(const std::string& name, T (*parse)(std::string_view, const std::string&));
  void write(const std::string& name, std::string text);

  Store* store_;
  std::string save_name_;
  std::set<std::string> protected_;
};

}  // namespace liminal
