/** ChatGPT's export and OpenAI-style messages. */
@NullMarked
package dev.memwarden.readers.openai;

import org.jspecify.annotations.NullMarked;
