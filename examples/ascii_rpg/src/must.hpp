// The wrapper reports by value. This game prefers exceptions.
#pragma once

#include <stdexcept>

#include "everdelve.hpp"

namespace rpg {

inline void must(const evd::Status& status) {
  if (status.failed()) throw std::runtime_error(status.message());
}

template <class T>
T must(evd::Result<T> result) {
  must(static_cast<const evd::Status&>(result));
  return std::move(*result);
}

}  // namespace rpg
