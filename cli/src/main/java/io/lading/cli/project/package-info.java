@NullMarked
package io.lading.cli.project;

import org.jspecify.annotations.NullMarked;
