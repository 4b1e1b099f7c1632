#include "throng/spaces/links/certificates.hpp"

#include <memory>

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "throng/support/entropy.hpp"
#include "throng/support/errors.hpp"

namespace throng {
namespace {

template <class Object, auto Free>
using owned = std::unique_ptr<Object, std::integral_constant<decltype(Free), Free>>;
using buffer_ptr = owned<BIO, BIO_free>;
using key_ptr = owned<EVP_PKEY, EVP_PKEY_free>;
using certificate_ptr = owned<X509, X509_free>;

void require(bool succeeded) {
  if (succeeded) return;
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  throw run_error(
      fmt::format("OpenSSL cannot make credentials: {}", reason ? reason : "no reason"));
}

key_ptr make_key() {
  key_ptr key{EVP_EC_gen("P-256")};
  require(key != nullptr);
  return key;
}

void extend(X509* certificate, int kind, const char* value) {
  const owned<X509_EXTENSION, X509_EXTENSION_free> extension{
      X509V3_EXT_conf_nid(nullptr, nullptr, kind, value)};
  require(extension && X509_add_ext(certificate, extension.get(), -1));
}

certificate_ptr draft_certificate(const std::string& name, long serial, EVP_PKEY* key) {
  certificate_ptr draft{X509_new()};
  require(draft && X509_set_version(draft.get(), X509_VERSION_3) &&
          ASN1_INTEGER_set(X509_get_serialNumber(draft.get()), serial) &&
          X509_set_pubkey(draft.get(), key) &&
          X509_NAME_add_entry_by_txt(X509_get_subject_name(draft.get()), "CN", MBSTRING_ASC,
                                     reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1,
                                     0));
  // Valid at any time, so that no host's clock matters.
  require(ASN1_TIME_set_string_X509(X509_getm_notBefore(draft.get()), "19700101000000Z") &&
          ASN1_TIME_set_string_X509(X509_getm_notAfter(draft.get()), "99991231235959Z"));
  return draft;
}

void sign(X509* certificate, const X509* issuer, EVP_PKEY* issuer_key) {
  require(X509_set_issuer_name(certificate, X509_get_subject_name(issuer)) &&
          X509_sign(certificate, issuer_key, EVP_sha256()));
}

std::string to_pem(auto write, const auto&... arguments) {
  const buffer_ptr buffer{BIO_new(BIO_s_mem())};
  require(buffer && write(buffer.get(), arguments...));
  char* text = nullptr;
  const long size = BIO_get_mem_data(buffer.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

auto* from_pem(auto read, const std::string& text) {
  const buffer_ptr buffer{BIO_new_mem_buf(text.c_str(), -1)};
  char no_password[] = "";  // Or OpenSSL would ask the terminal for one.
  return read(buffer.get(), nullptr, nullptr, no_password);
}

bool vouches_for(X509* authority, X509* certificate) {
  const owned<X509_STORE, X509_STORE_free> trusted{X509_STORE_new()};
  const owned<X509_STORE_CTX, X509_STORE_CTX_free> check{X509_STORE_CTX_new()};
  return trusted && check && X509_STORE_add_cert(trusted.get(), authority) &&
         X509_STORE_CTX_init(check.get(), trusted.get(), certificate, nullptr) &&
         X509_verify_cert(check.get()) == 1;
}

const char* find_flaw(const credentials& keys) {
  const certificate_ptr authority{from_pem(PEM_read_bio_X509, keys.authority)};
  const certificate_ptr certificate{from_pem(PEM_read_bio_X509, keys.certificate)};
  const key_ptr key{from_pem(PEM_read_bio_PrivateKey, keys.key)};
  if (!authority) return "the authority is not a PEM certificate";
  if (!certificate) return "the certificate is not a PEM certificate";
  if (!key) return "the key is not a PEM key without a password";
  if (!X509_check_private_key(certificate.get(), key.get())) {
    return "the key is not the certificate's";
  }
  if (!vouches_for(authority.get(), certificate.get())) {
    return "the authority does not vouch for the certificate";
  }
  return nullptr;
}

}  // namespace

credentials credentials::make() {
  const std::string name = "Throng job " + detail::random_token();

  // This key is never kept, so the authority can sign nothing else.
  const key_ptr authority_key = make_key();
  const certificate_ptr root = draft_certificate(name, 1, authority_key.get());
  extend(root.get(), NID_basic_constraints, "critical,CA:TRUE,pathlen:0");
  extend(root.get(), NID_key_usage, "critical,keyCertSign");
  sign(root.get(), root.get(), authority_key.get());

  const key_ptr member_key = make_key();
  const certificate_ptr member = draft_certificate(name + " member", 2, member_key.get());
  extend(member.get(), NID_basic_constraints, "critical,CA:FALSE");
  extend(member.get(), NID_ext_key_usage, "serverAuth,clientAuth");
  sign(member.get(), root.get(), authority_key.get());

  return {
      to_pem(PEM_write_bio_X509, root.get()), to_pem(PEM_write_bio_X509, member.get()),
      to_pem(PEM_write_bio_PrivateKey, member_key.get(), nullptr, nullptr, 0, nullptr, nullptr)};
}

std::optional<std::string> detail::links::flaw_of(const credentials& keys) {
  const char* flaw = find_flaw(keys);
  ERR_clear_error();
  if (flaw == nullptr) return std::nullopt;
  return flaw;
}

}  // namespace throng
