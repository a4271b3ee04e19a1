#include <iostream>

#include "cli/command_line.hpp"

int main(int count, char** arguments) try {
  using namespace liminal::cli;
  std::vector<Listing> commands;
  for (const auto make : {play_command, lab_command, render_command, bench_command, check_command, route_command,
                          map_command, convert_command, generate_command, new_command, export_command, replay_command})
    commands.push_back(make());
  return dispatch(commands, count, arguments);
} catch (const std::exception& error) {
  std::cerr << "liminal: " << error.what() << '\n';
  return liminal::cli::kBadInput;
}
