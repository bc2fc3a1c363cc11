#include "base/instance.hpp"

#include <algorithm>
#include <sstream>

namespace grundy::app {
namespace {

Value nested_lists(const Value& value) {
    if (!value.is_container()) return value;
    Value list = Value::list();
    for (const Value& item : value.items()) list.push_back(nested_lists(item));
    return list;
}

}  // namespace

std::optional<Instance> Instance::of(const Value& value) {
    if (value.kind() != Value::Kind::tuple || value.items().empty()) return std::nullopt;
    const Value& tag = value.at(0);
    if (tag.kind() != Value::Kind::bytes || !tag.text().starts_with('<')) return std::nullopt;
    return Instance(value);
}

Instance::Instance(const Value& value) : value_(&value) {
    std::istringstream words(value.at(0).text());
    words >> family_ >> class_name_;
    class_name_.erase(0, class_name_.find_last_of(":.") + 1);
    for (std::string name; words >> name;) fields_.push_back(name);
}

const Value* Instance::field(const std::string& name) const {
    const auto found = std::ranges::find(fields_, name);
    if (found == fields_.end()) return nullptr;
    return &value_->at(static_cast<std::size_t>(found - fields_.begin()) + 1);
}

std::string Instance::text() const {
    if (family_ == "<dataclass>" || family_ == "<namedtuple>") {
        std::string inside;
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            inside += (i > 0 ? ", " : "") + fields_[i] + "=" + to_python(value_->at(i + 1));
        }
        return class_name_ + "(" + inside + ")";
    }
    const Value content = data();
    if (family_ != "<enum>") return to_python(content);
    if (content.kind() == Value::Kind::string) return class_name_ + "." + content.text();
    return class_name_ + "(" + to_python(content) + ")";
}

Value Instance::data() const {
    const Value::Items& items = value_->items();
    if (family_ == "<dataclass>") {
        Value dict = Value::dict();
        for (std::size_t i = 0; i < fields_.size(); ++i) dict.set(fields_[i], items.at(i + 1));
        return dict;
    }
    if (family_ == "<namedtuple>") return Value::list({items.begin() + 1, items.end()});
    if (family_ == "<array>") return nested_lists(items.at(1));
    if (family_ == "<list>") return Value::list(items.at(1).items());
    return items.at(1);
}

}  // namespace grundy::app
