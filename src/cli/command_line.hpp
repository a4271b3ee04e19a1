// What the commands share. Only command_line.cpp sees CLI11 and JSON, which are slow to compile.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace liminal::cli {

inline constexpr int kBadInput = 1;
inline constexpr int kBadUsage = 2;

struct Size {
  int width = 1280;
  int height = 720;
};

/// Declares one command's arguments. Each is stored in a variable of the command's.
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  void required(const std::string& name, std::string& into, const std::string& help);
  void text(const std::string& name, std::string& into, const std::string& help);
  void flag(const std::string& name, bool& into, const std::string& help);
  void number(const std::string& name, int& into, int least, int most, const std::string& help);
  void number(const std::string& name, float& into, float least, float most, const std::string& help);
  /// `read` returns whether the value has the given `form`, such as "X,Y". It is called each time the option is given.
  void custom(const std::string& name, const std::string& form, const std::function<bool(const std::string&)>& read,
              const std::string& help, bool is_required = false);
  /// `-o`, which is refused if its name has another ending.
  void output(std::string& into, const std::string& ending, bool is_required = true);
  void size(Size& into);
  void threads(int& into);

 private:
  CLI::App& app_;
};

class Subcommand {
 public:
  virtual ~Subcommand() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// Returns the exit code, or throws `InputError`.
  virtual int run() = 0;
};

struct Listing {
  std::string name;
  std::string help;
  std::unique_ptr<Subcommand> command;
};

/// Runs the command that the arguments name, or else the first. Returns the exit code.
int dispatch(const std::vector<Listing>& commands, int count, char** arguments);

struct Figure {
  std::string key;
  std::variant<bool, std::size_t, double, std::nullptr_t, std::vector<std::string>, std::vector<std::size_t>,
               std::vector<std::array<double, 2>>>
      value;
};

/// A whole number that fits in 32 bits.
bool read_seed(std::string_view text, std::uint32_t& seed);

/// As one JSON object, or as a line for each.
void print_figures(const std::vector<Figure>& figures, bool as_json);
void print_warnings(const std::vector<std::string>& warnings);

Listing play_command();
Listing lab_command();
Listing render_command();
Listing bench_command();
Listing check_command();
Listing route_command();
Listing map_command();
Listing convert_command();
Listing generate_command();
Listing new_command();
Listing export_command();
Listing replay_command();

}  // namespace liminal::cli
