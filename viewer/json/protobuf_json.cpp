#include "throng/viewer/json/protobuf_json.hpp"

#include <memory>

#include <google/protobuf/message.h>
#include <google/protobuf/util/json_util.h>

namespace throng::view {
namespace {

namespace pb = google::protobuf;

/// Null for a message of the lite runtime, which does not describe itself.
std::unique_ptr<pb::Message> blank_message(const std::string& type_name) {
  const pb::Descriptor* type =
      pb::DescriptorPool::generated_pool()->FindMessageTypeByName(type_name);
  if (type == nullptr) return nullptr;
  return std::unique_ptr<pb::Message>{
      pb::MessageFactory::generated_factory()->GetPrototype(type)->New()};
}

}  // namespace

json json_of_protobuf(const std::string& type_name, const std::string& bytes) {
  const auto message = blank_message(type_name);
  pb::util::JsonPrintOptions options;
  options.always_print_primitive_fields = true;
  options.preserve_proto_field_names = true;
  std::string text;
  const bool is_shown = message && message->ParseFromString(bytes) &&
                        pb::util::MessageToJsonString(*message, &text, options).ok();
  return is_shown ? json::parse(text) : json();
}

std::string protobuf_of(const std::string& type_name, const json& value) {
  if (value.is_null()) return "";
  const auto message = blank_message(type_name);
  if (!message) throw rejection(rejection::bad_request, type_name + " has no JSON form");
  const auto outcome = pb::util::JsonStringToMessage(text_of(value), message.get());
  if (!outcome.ok())
    throw rejection(rejection::bad_request, type_name + ": " + outcome.message().ToString());
  return message->SerializeAsString();
}

}  // namespace throng::view
