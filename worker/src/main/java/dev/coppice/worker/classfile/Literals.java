package dev.coppice.worker.classfile;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.objectweb.asm.Type;

/** Spells the constants of fields and the defaults of annotation elements. */
final class Literals {
  private Literals() {}

  /** A field's constant. The JVM holds a boolean and a character as an integer. */
  static String ofField(String descriptor, Object value, TypeNames names) {
    if (value instanceof Integer number && descriptor.equals("Z")) {
      return String.valueOf(number != 0);
    }
    return value instanceof Integer number && descriptor.equals("C")
        ? quoted(String.valueOf((char) number.intValue()), '\'')
        : of(value, names);
  }

  static String of(Object value, TypeNames names) {
    if (value instanceof String || value instanceof Character) {
      return quoted(value.toString(), value instanceof String ? '"' : '\'');
    }
    if (value instanceof Float || value instanceof Double) {
      String suffix = value instanceof Float ? "f" : "";
      double number = ((Number) value).doubleValue();
      if (Double.isFinite(number)) {
        return value + suffix;
      }
      return (Double.isNaN(number) ? 0.0 : Math.signum(number)) + suffix + " / 0.0" + suffix;
    }
    if (value instanceof Number || value instanceof Boolean) {
      return value + (value instanceof Long ? "L" : "");
    }
    if (value instanceof Type type) {
      return Signature.type(type.getDescriptor(), names) + ".class";
    }
    if (value instanceof CompiledClass.Method.Constant constant) {
      return names.of(constant.type().getInternalName()) + "." + TypeNames.safe(constant.name());
    }
    List<Object> items = new ArrayList<>();
    if (value instanceof List<?> list) {
      items.addAll(list);
    } else if (value.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(value); i++) {
        items.add(Array.get(value, i));
      }
    } else {
      return "{ /* compiled code */ }";
    }
    StringJoiner text = new StringJoiner(", ", "{", "}");
    items.forEach(item -> text.add(of(item, names)));
    return text.toString();
  }

  private static String quoted(String value, char quote) {
    StringBuilder text = new StringBuilder().append(quote);
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      int named = "\b\t\n\f\r\\".indexOf(c);
      if (named >= 0 || c == quote) {
        text.append('\\').append(named < 0 ? c : "btnfr\\".charAt(named));
      } else if (c < ' ' || c > '~') {
        text.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
      } else {
        text.append(c);
      }
    }
    return text.append(quote).toString();
  }
}
