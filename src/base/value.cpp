#include "base/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <compare>
#include <stdexcept>

#include "base/big_integer.hpp"
#include "base/instance.hpp"

namespace grundy::app {
namespace {

void require_kind(bool holds, const char* wanted, const Value& value) {
    if (!holds) throw std::logic_error(fmt::format("expected {}: {}", wanted, to_python(value)));
}

std::string python_string(const std::string& text) {
    std::string quoted = "'";
    for (const char letter : text) {
        if (letter == '\'' || letter == '\\') quoted += '\\';
        if (letter == '\n') {
            quoted += "\\n";
        } else if (static_cast<unsigned char>(letter) < ' ' || letter == '\x7f') {
            quoted += fmt::format("\\x{:02x}", static_cast<int>(letter));
        } else {
            quoted += letter;
        }
    }
    return quoted + "'";
}

}  // namespace

Value::Value(double number) : kind_(Kind::real), number_(std::bit_cast<std::int64_t>(number)) {}

Value::Value(const std::vector<std::string>& texts)
    : kind_(Kind::list), items_(texts.begin(), texts.end()) {}

Value Value::decimal(std::string digits) {
    Value value(0);
    const char* const end = digits.data() + digits.size();
    if (std::from_chars(digits.data(), end, value.number_).ec != std::errc()) {
        value.kind_ = Kind::big_integer;
        value.text_ = std::move(digits);
    }
    return value;
}

Value Value::bytes(std::string content) {
    Value value(std::move(content));
    value.kind_ = Kind::bytes;
    return value;
}

Value Value::container(Kind kind, Items items) {
    if (kind == Kind::set || kind == Kind::frozenset) std::sort(items.begin(), items.end());
    Value value;
    value.kind_ = kind;
    value.items_ = std::move(items);
    return value;
}

std::int64_t Value::integer() const {
    require_kind(is_small_integer(), "a 64-bit integer", *this);
    return number_;
}

double Value::real() const {
    return kind_ == Kind::real ? std::bit_cast<double>(number_) : static_cast<double>(integer());
}

const std::string& Value::text() const {
    require_kind(kind_ == Kind::string || kind_ == Kind::bytes || kind_ == Kind::big_integer,
                 "text", *this);
    return text_;
}

const Value::Items& Value::items() const {
    require_kind(is_container(), "a container", *this);
    return items_;
}

std::vector<std::string> Value::texts() const {
    std::vector<std::string> found;
    for (const Value& item : items()) found.push_back(item.text());
    return found;
}

const Value* Value::find(std::string_view key) const {
    require_kind(kind_ == Kind::dict, "a dict", *this);
    for (std::size_t i = 0; i < items_.size(); i += 2) {
        if (items_[i].kind_ == Kind::string && items_[i].text_ == key) return &items_[i + 1];
    }
    return nullptr;
}

const Value& Value::at(std::string_view key) const {
    const Value* found = find(key);
    if (found == nullptr) throw std::logic_error(fmt::format("no key '{}'", key));
    return *found;
}

Value& Value::set(std::string_view key, Value value) {
    if (const Value* old = find(key)) {
        items_[static_cast<std::size_t>(old - items_.data())] = std::move(value);
    } else {
        items_.emplace_back(key);
        items_.push_back(std::move(value));
    }
    return *this;
}

std::vector<std::pair<const std::string&, const Value&>> Value::entries() const {
    require_kind(kind_ == Kind::dict, "a dict", *this);
    std::vector<std::pair<const std::string&, const Value&>> all;
    all.reserve(items_.size() / 2);
    for (std::size_t i = 0; i < items_.size(); i += 2)
        all.emplace_back(items_[i].text(), items_[i + 1]);
    return all;
}

std::vector<std::string> Value::keys() const {
    std::vector<std::string> all;
    for (const auto& entry : entries()) all.push_back(entry.first);
    return all;
}

void Value::push_back(Value item) {
    require_kind(kind_ == Kind::list || kind_ == Kind::tuple, "a sequence", *this);
    items_.push_back(std::move(item));
}

int Value::compare(const Value& a, const Value& b) {
    const auto sign = [](auto x, auto y) { return x < y ? -1 : static_cast<int>(y < x); };
    if (a.is_small_integer() && b.is_small_integer()) return sign(a.number_, b.number_);
    const auto whole = [](const Value& v) {
        return v.is_small_integer() || v.kind_ == Kind::big_integer;
    };
    if (whole(a) && whole(b)) return cmp(to_big_integer(a), to_big_integer(b));
    if (a.kind_ != b.kind_) return sign(a.kind_, b.kind_);
    if (a.kind_ == Kind::real) return sign(a.real(), b.real());
    for (std::size_t i = 0; i < std::min(a.items_.size(), b.items_.size()); ++i) {
        if (const int order = compare(a.items_[i], b.items_[i]); order != 0) return order;
    }
    return a.is_container() ? sign(a.items_.size(), b.items_.size()) : a.text_.compare(b.text_);
}

Value merged(Value base, const Value& more) {
    for (const auto& [name, value] : more.entries()) base.set(name, value);
    return base;
}

std::string to_python(const Value& value) {
    using Kind = Value::Kind;
    switch (value.kind()) {
        case Kind::none: return "None";
        case Kind::boolean: return value.boolean() ? "True" : "False";
        case Kind::integer: return std::to_string(value.integer());
        case Kind::big_integer: return value.text();
        case Kind::real: return fmt::format("{:#}", value.real());
        case Kind::string: return python_string(value.text());
        case Kind::bytes: return "b" + python_string(value.text());
        default: break;
    }
    if (const auto instance = Instance::of(value)) return instance->text();
    const Value::Items& items = value.items();
    std::string inside;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0) inside += value.kind() == Kind::dict && i % 2 == 1 ? ": " : ", ";
        inside += to_python(items[i]);
    }
    if (value.kind() == Kind::tuple) return "(" + inside + (items.size() == 1 ? ",)" : ")");
    if (value.kind() == Kind::list) return "[" + inside + "]";
    return items.empty() && value.kind() != Kind::dict ? "set()" : "{" + inside + "}";
}

}  // namespace grundy::app
