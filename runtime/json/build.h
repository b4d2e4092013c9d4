// Makes the keys and objects of parsed JSON.
#pragma once
#include "object/object.h"

// The key that Latin-1 characters spell.
Key json_key(const uint8_t *chars, size_t length);

// An object from `count` pairs of a key and a value, which lie in a storage that the caller keeps in place.
// `shape_credit` starts at JSON_SHAPE_CREDIT for each text.
Value json_object(const Value *pairs, size_t count, int64_t *shape_credit);
#define JSON_SHAPE_CREDIT (1 << 16)
