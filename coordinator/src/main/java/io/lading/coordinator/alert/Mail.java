package io.lading.coordinator.alert;

import io.lading.common.definition.AlertRoutes;
import io.lading.common.error.ErrorCode;
import io.lading.common.error.LadingException;
import io.lading.common.http.AccessTokens;
import io.lading.common.http.Answer;
import io.lading.common.settings.Secrets;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/** Sends a notice by SMTP. */
final class Mail {
    private static final String TIMEOUT_MILLIS = "10000";

    private Mail() {}

    static void send(
            AlertRoutes.ByMail route, Notice notice, UnaryOperator<String> resolve, Function<HttpRequest, Answer> web) {
        AlertRoutes.MailServer server = route.server();
        String host = resolve.apply(server.host());
        Properties properties = new Properties();
        Map.of(
                        "host",
                        host,
                        "port",
                        String.valueOf(server.port()),
                        "connectiontimeout",
                        TIMEOUT_MILLIS,
                        "timeout",
                        TIMEOUT_MILLIS,
                        "writetimeout",
                        TIMEOUT_MILLIS,
                        "starttls.enable",
                        String.valueOf(server.security() == AlertRoutes.Security.STARTTLS),
                        "starttls.required",
                        String.valueOf(server.security() == AlertRoutes.Security.STARTTLS),
                        "ssl.enable",
                        String.valueOf(server.security() == AlertRoutes.Security.TLS),
                        "ssl.checkserveridentity",
                        "true",
                        "sendpartial",
                        "true")
                .forEach((name, value) -> properties.setProperty("mail.smtp." + name, value));
        if (server.oauth() != null) {
            properties.setProperty("mail.smtp.auth.mechanisms", "XOAUTH2");
        }
        try {
            MimeMessage message = new MimeMessage(jakarta.mail.Session.getInstance(properties)) {
                /** The same when it is sent again, so that a mailbox can drop the copy. */
                @Override
                protected void updateMessageID() throws MessagingException {
                    setHeader("Message-ID", "<" + notice.alert().incident() + "@lading.invalid>");
                }
            };
            message.setFrom(new InternetAddress(server.from()));
            message.setRecipients(Message.RecipientType.TO, route.addresses());
            message.setSubject(notice.title(), "UTF-8");
            message.setHeader("Auto-Submitted", "auto-generated");
            message.setText(notice.text(), "UTF-8");
            if (server.user() != null && server.oauth() != null) {
                Transport.send(
                        message,
                        resolve.apply(server.user()),
                        new AccessTokens(server.oauth(), resolve, web).current());
            } else if (server.user() == null || server.password() == null) {
                Transport.send(message);
            } else {
                Transport.send(
                        message, resolve.apply(server.user()), Secrets.remember(resolve.apply(server.password())));
            }
        } catch (MessagingException e) {
            if (e instanceof SendFailedException partial
                    && partial.getValidSentAddresses() != null
                    && partial.getValidSentAddresses().length > 0) {
                LoggerFactory.getLogger(Mail.class)
                        .warn(
                                "Of {}, an alert reached only {}",
                                route.addresses(),
                                List.of(partial.getValidSentAddresses()));
                return;
            }
            throw new LadingException(
                    ErrorCode.SERVICE_UNAVAILABLE,
                    "The mail server at " + host + ":" + server.port() + " did not take it: " + e.getMessage()
                            + (e.getCause() == null ? "" : " (" + e.getCause().getMessage() + ")"),
                    e);
        }
    }
}
