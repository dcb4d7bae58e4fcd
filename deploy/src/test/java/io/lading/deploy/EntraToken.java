package io.lading.deploy;

import com.microsoft.sqlserver.jdbc.SqlAuthenticationToken;
import java.lang.reflect.Method;

/** Prints the token that the driver gets for a managed identity. Only Azure SQL would have it ask by itself. */
public final class EntraToken {
    private EntraToken() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Method fetch = Class.forName("com.microsoft.sqlserver.jdbc.SQLServerSecurityUtility")
                .getDeclaredMethod("getManagedIdentityCredAuthToken", String.class, String.class, long.class);
        fetch.setAccessible(true);
        System.out.println(((SqlAuthenticationToken) fetch.invoke(null, "https://database.example/", null, 60_000L))
                .getAccessToken());
        System.exit(0);
    }
}
