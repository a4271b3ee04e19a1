// Reading text as people type it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace liminal {

std::string_view without_byte_order_mark(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
std::string_view trimmed(std::string_view text);

/// Whichever way the lines end. The text after the last line end counts too, even if it is empty.
std::vector<std::string_view> lines_of(std::string_view text);
/// The number, from 1, of the line that holds a byte.
std::size_t line_at(std::string_view text, std::size_t offset);
/// The parts that are not empty.
std::vector<std::string_view> words_of(std::string_view text, std::string_view separators = " \t");

/// The finite number that the whole text spells, apart from blanks around it.
std::optional<double> parse_number(std::string_view text);

/// Numbers with commas between them. None if any part is not a number.
std::vector<double> parse_numbers(std::string_view text);

/// The end of a message about an unknown name: the nearest choice if one is near, or else some of the choices.
std::string suggestion(std::string_view unknown, std::span<const std::string> choices);

}  // namespace liminal
