// Files. Each function throws `InputError` when it cannot.
#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace liminal {

/// A file may have at most 512 MB.
std::string read_file(const std::filesystem::path& file);
void write_file(const std::filesystem::path& file, std::string_view bytes);

/// Whether a file exists and is one of those, under any name.
bool is_among(std::span<const std::string> files, const std::filesystem::path& file);

/// With any folders above it, unless it is there.
void make_folder(const std::filesystem::path& folder);

/// `stem`, then a number that no file has yet, then `ending`.
std::filesystem::path unused_name(const std::filesystem::path& stem, std::string_view ending);

/// Renames a file to end in ".kept-" and a number, and returns that name.
std::filesystem::path set_file_aside(const std::filesystem::path& file);

}  // namespace liminal
