"""The element-style (要素式) complaint and defence, rewritten in the words of ordinary ones."""
