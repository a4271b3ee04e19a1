#pragma once

#include <stdexcept>
#include <string>

namespace liminal {

/// Something wrong with what a user gave us. The message reads "place: cause", such as "hall.toml:12: ...".
class InputError : public std::runtime_error {
 public:
  InputError(const std::string& place, const std::string& cause)
      : std::runtime_error(place.empty() ? cause : place + ": " + cause) {}
};

}  // namespace liminal
