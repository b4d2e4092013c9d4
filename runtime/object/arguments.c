// Unmapped `arguments` objects (ECMA-262, 10.4.4.6). Most are only read, and never get properties of their own.
#include "generated/intrinsics/function.h"
#include "object/shape.h"

enum { LIST_SLOT, CALLEE_SLOT, SLOT_COUNT };

extern Builtin builtin_ObjectPrototype;
Shape arguments_shape = {
    .proto = (Value)&builtin_ObjectPrototype, .kind = KIND_ARGUMENTS, .words = 2 + SLOT_COUNT, .flags = SHAPE_LAZY};

Value rt_create_arguments(Value list, Value callee) {
  Object *arguments = gc_allocate_small((2 + SLOT_COUNT) * sizeof(Value));
  arguments->header.word = HEADER(&arguments_shape, KIND_ARGUMENTS);
  arguments->fields[0] = 0;
  arguments->fields[1 + LIST_SLOT] = list;
  arguments->fields[1 + CALLEE_SLOT] = callee;
  return (Value)arguments;
}

void arguments_add_own_properties(Value arguments) {
  Value list = arguments_list(arguments), callee = rt_slot(arguments, CALLEE_SLOT);
  for (uint32_t i = 0; i < as_array(list)->length; i++)
    own_add(arguments, box_int(i), dense_element(list, i), ATTR_DEFAULT);
  own_add(arguments, ATOM(length), box_int(as_array(list)->length), ATTR_HIDDEN);
  if (callee != UNDEFINED) own_add(arguments, ATOM(callee), callee, ATTR_HIDDEN);
  else own_add(arguments, ATOM(callee), rt_new_pair(BUILTIN(ThrowTypeError), BUILTIN(ThrowTypeError)), ATTR_ACCESSOR);
  own_add(arguments, SYMBOL(iterator), HOOK(arrayValues), ATTR_HIDDEN);
  rt_set_slot(arguments, LIST_SLOT, UNDEFINED);
}
