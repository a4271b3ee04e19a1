#include "formats/tiled/document.hpp"

#include <algorithm>
#include <format>
#include <pugixml.hpp>

#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal::tiled {
namespace {

constexpr auto kTextAttributes =
    std::to_array<std::string_view>({"name", "type", "class", "source", "template", "trans", "value"});

Json attributes_of(const pugi::xml_node& node) {
  Json object = Json::object();
  for (const pugi::xml_attribute& attribute : node.attributes()) {
    const std::optional<double> number = parse_number(attribute.value());
    const bool is_text = !number || std::ranges::contains(kTextAttributes, std::string_view(attribute.name()));
    object[attribute.name()] = is_text ? Json(attribute.value()) : Json(*number);
  }
  return object;
}

Json data_of(const pugi::xml_node& node, bool is_encoded) {
  if (is_encoded) return node.text().get();
  Json cells = Json::array();
  for (const pugi::xml_node& tile : node.children("tile")) cells.push_back(tile.attribute("gid").as_uint());
  return cells;
}

void add_data(const pugi::xml_node& data, Json& layer) {
  layer.update(attributes_of(data));
  const bool is_encoded = !data.attribute("encoding").empty();
  for (const pugi::xml_node& chunk : data.children("chunk")) {
    layer["chunks"].emplace_back(attributes_of(chunk))["data"] = data_of(chunk, is_encoded);
  }
  if (!layer.contains("chunks")) layer["data"] = data_of(data, is_encoded);
}

Json points_of(std::string_view text) {
  Json points = Json::array();
  for (const std::string_view pair : words_of(text, " \t\r\n")) {
    const std::vector<double> numbers = parse_numbers(pair);
    points.push_back(numbers.size() == 2 ? Json{{"x", numbers[0]}, {"y", numbers[1]}} : Json(pair));
  }
  return points;
}

Json property_of(const pugi::xml_node& node) {
  Json property = attributes_of(node);
  if (!property.contains("value")) property["value"] = node.text().get();
  return property;
}

// NOLINTNEXTLINE(misc-no-recursion): groups nest, up to the limit
Json json_of(const pugi::xml_node& node, int depth, const std::string& file) {
  if (depth > kDeepestNesting) throw InputError(file, std::format("it is nested more than {} deep", kDeepestNesting));
  Json object = attributes_of(node);
  const auto list = [&](const char* key) -> Json& {
    return object[key].is_array() ? object[key] : object[key] = Json::array();
  };
  const std::string_view parent = node.name();
  for (const pugi::xml_node& child : node.children()) {
    const std::string name = child.name();
    if (name == "properties") {
      for (const pugi::xml_node& property : child.children("property"))
        list("properties").push_back(property_of(property));
    } else if (name == "data") {
      add_data(child, object);
    } else if (name == "image") {
      object["image"] = child.attribute("source").value();
      object["transparentcolor"] = child.attribute("trans").value();
    } else if (name == "polygon" || name == "polyline") {
      object[name] = points_of(child.attribute("points").value());
    } else if (name == "ellipse" || name == "point" || name == "capsule") {
      object[name] = true;
    } else if (name == "text") {
      object[name] = {{"text", child.text().get()}};
    } else if (parent == "template" || parent == "tile" || name == "tileoffset") {
      object[name] = json_of(child, depth + 1, file);
    } else if (name == "tileset" || name == "tile" || name == "object") {
      list((name + 's').c_str()).push_back(json_of(child, depth + 1, file));
    } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
      list("layers").emplace_back(json_of(child, depth + 1, file))["type"] = name == "layer" ? "tilelayer" : name;
    }
  }
  return object;
}

// The parser's own hook for this takes quadratic time.
void check_nesting(std::string_view json, const std::string& file) {
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < json.size(); ++i) {
    if (json[i] == '"') is_in_string = !is_in_string;
    if (!is_in_string && (json[i] == ']' || json[i] == '}')) --depth;
    if (!is_in_string && (json[i] == '[' || json[i] == '{')) ++depth;
    if (depth > 2 * kDeepestNesting)
      throw InputError(file, std::format("it is nested more than {} deep", kDeepestNesting));
    if (json[i] == '\\') ++i;
  }
}

}  // namespace

Json parse_document(std::string_view text, const std::string& file) {
  const auto line = [&](std::size_t offset) { return std::format("{}:{}", file, line_at(text, offset)); };
  const std::size_t first = text.find_first_of("<{");
  if (first != std::string_view::npos && text[first] == '<') {
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
    if (!result)
      throw InputError(line(static_cast<std::size_t>(result.offset)),
                       std::format("cannot read it as XML: {}", result.description()));
    return json_of(document.document_element(), 0, file);
  }
  check_nesting(text, file);
  try {
    return Json::parse(text, nullptr, true, true);
  } catch (const Json::parse_error& error) {
    const std::string_view message = error.what();
    throw InputError(line(error.byte - 1),
                     std::format("cannot read it as JSON: {}", message.substr(message.find(": ") + 2, 200)));
  }
}

}  // namespace liminal::tiled
