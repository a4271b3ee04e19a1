// Tiled's files. The XML ones are put into the shape of the JSON ones, so that one reader serves both.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace liminal::tiled {

using Json = nlohmann::json;

inline constexpr int kDeepestNesting = 64;

/// Throws `InputError` with the line of a mistake.
Json parse_document(std::string_view text, const std::string& file);

/// The `count` cells of a layer or chunk, however `layer` says that they are encoded.
std::vector<std::uint32_t> decode_cells(const Json& data, const Json& layer, std::size_t count,
                                        const std::string& where);

}  // namespace liminal::tiled
