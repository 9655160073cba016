// Appended to nvrtc.h and its twins: the names of C++ types.

#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME) && NVRTC_GET_TYPE_NAME
#include <cxxabi.h>

#include <string>
#include <typeinfo>

/* A type's name as source code spells it, for use in a name expression. */
inline nvrtcResult nvrtcGetTypeName(const std::type_info& type,
                                    std::string* name) {
  if (name == NULL) return NVRTC_ERROR_INVALID_INPUT;
  char* text = abi::__cxa_demangle(type.name(), NULL, NULL, NULL);
  if (text == NULL) return NVRTC_ERROR_INTERNAL_ERROR;
  name->assign(text);
  free(text);
  return NVRTC_SUCCESS;
}

template <typename T>
struct nvrtcTypeNameBox {};

/* typeid drops const and references, but not from a template's argument. */
template <typename T>
nvrtcResult nvrtcGetTypeName(std::string* name) {
  const nvrtcResult result =
      nvrtcGetTypeName(typeid(nvrtcTypeNameBox<T>), name);
  if (result != NVRTC_SUCCESS) return result;
  name->erase(0, name->find('<') + 1);
  name->erase(name->find_last_not_of(' ', name->size() - 2) + 1);
  return NVRTC_SUCCESS;
}
#endif
