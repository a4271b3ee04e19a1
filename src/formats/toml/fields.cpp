#include "formats/toml/fields.hpp"

#include <algorithm>
#include <format>

#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal::toml_format {

std::string Value::where() const {
  if (origin_ != nullptr) return origin_->where;
  const toml::source_region& source = node_->source();
  return std::format("{}:{}", source.path ? *source.path : "", source.begin.line);
}

void Value::reject(const std::string& cause) const { throw InputError(where(), cause); }

void Value::expected(const std::string& kind) const { reject(std::format("\"{}\" should be {}", key_, kind)); }

double Value::precise_number(Limits limits) const {
  const std::optional<double> number = node_->value<double>();
  if (!number) expected(node_->is_string() ? "a number, with no quotes or unit" : "a number");
  if (std::isnan(*number) || *number < limits.least || *number > limits.most) {
    expected(std::format("from {:g} to {:g}, not {:g}", limits.least, limits.most, *number));
  }
  return *number;
}

int Value::whole_number(Limits limits) const {
  const double number = precise_number(limits);
  if (number != std::floor(number)) expected("a whole number");
  return static_cast<int>(number);
}

bool Value::flag() const {
  if (!node_->is_boolean()) expected("true or false, with no quotes");
  return node_->as_boolean()->get();
}

std::string Value::text() const {
  if (!node_->is_string()) expected("text in quotes");
  return node_->as_string()->get();
}

std::string Value::name() const { return lower_case(trimmed(text())); }

std::size_t Value::choice(const std::vector<std::string>& choices) const {
  const auto found = std::ranges::find(choices, name());
  if (found == choices.end())
    reject(std::format(R"("{}" cannot be "{}"{})", key_, text(), suggestion(text(), choices)));
  return static_cast<std::size_t>(found - choices.begin());
}

Colour Value::colour() const {
  std::string digits = node_->is_string() ? name() : "";
  if (digits.starts_with('#')) digits.erase(0, 1);
  if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
  if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    expected("a colour such as \"#ffd080\"");
  }
  return colour_of(static_cast<Pixel>(std::stoul(digits, nullptr, 16)));
}

Point Value::point() const {
  const std::vector<Value> parts = list("made of points such as [2, 3.5]", 2, 2);
  return {parts[0].precise_number(), parts[1].precise_number()};
}

std::vector<Value> Value::list(const std::string& example, std::size_t least, std::size_t most) const {
  const toml::array* array = node_->as_array();
  if (array == nullptr || array->size() < least || array->size() > most) expected(example);
  std::vector<Value> values;
  for (const toml::node& node : *array) values.emplace_back(node, key_, origin_);
  return values;
}

std::vector<std::pair<std::string, Value>> Value::named_entries() const {
  if (!node_->is_table()) expected(std::format("a table, written [{}] or with braces", key_));
  std::vector<std::pair<std::string, Value>> entries;
  for (const auto& [key, node] : *node_->as_table())
    entries.emplace_back(lower_case(key.str()), Value(node, std::string(key.str()), origin_));
  return entries;
}

Table Value::table(const std::vector<std::string>& keys) const {
  std::vector<std::pair<std::string, Value>> entries;
  for (auto [key, value] : named_entries()) {
    std::ranges::replace(key, '-', '_');
    if (key.ends_with("color")) key.insert(key.size() - 1, "u");
    if (!std::ranges::contains(keys, key)) {
      if (origin_ != nullptr && origin_->unknown_keys != nullptr) {
        origin_->unknown_keys->push_back(value.key_);
        continue;
      }
      value.reject(std::format("unknown key \"{}\" in {}{}", value.key_, key_, suggestion(key, keys)));
    }
    if (std::ranges::contains(entries, key, [](const auto& entry) { return entry.first; })) {
      value.reject(std::format("\"{}\" is spelt in two ways; keep to one", key));
    }
    entries.emplace_back(key, value);
  }
  return {*this, std::move(entries)};
}

std::optional<Value> Table::find(std::string_view key) const {
  for (const auto& [name, value] : entries_) {
    if (name == key) return value;
  }
  return std::nullopt;
}

Value Table::require(std::string_view key) const {
  if (std::optional<Value> value = find(key)) return *value;
  reject(std::format("\"{}\" is missing", key));
}

std::vector<Table> Table::tables(std::string_view key, const std::vector<std::string>& keys) const {
  const std::optional<Value> value = find(key);
  if (!value) return {};
  if (value->is_table()) return {value->table(keys)};
  std::vector<Table> tables;
  for (const Value& entry : value->list(std::format("tables, each headed [[{}]]", key)))
    tables.push_back(entry.table(keys));
  return tables;
}

void Table::read(std::string_view key, float& into, Limits limits) const {
  if (const auto value = find(key)) into = value->number(limits);
}

void Table::read(std::string_view key, bool& into) const {
  if (const auto value = find(key)) into = value->flag();
}

void Table::read(std::string_view key, Colour& into) const {
  if (const auto value = find(key)) into = value->colour();
}

void Table::read(std::string_view key, Point& into) const {
  if (const auto value = find(key)) into = value->point();
}

void Table::read(std::string_view key, std::string& into) const {
  if (const auto value = find(key)) into = value->text();
}

}  // namespace liminal::toml_format
