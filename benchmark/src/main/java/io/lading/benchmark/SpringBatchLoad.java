package io.lading.benchmark;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.repository.support.JdbcJobRepositoryFactoryBean;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.database.JdbcBatchItemWriter;
import org.springframework.batch.infrastructure.item.database.builder.JdbcBatchItemWriterBuilder;
import org.springframework.batch.infrastructure.item.file.FlatFileItemReader;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** The orders through Spring Batch: lookups in memory, and chunks of 10,000. It has no duplicate check and no reject table. */
final class SpringBatchLoad {
    private static final int CHUNK_ROWS = 10_000;

    private final Server server;
    private final JdbcTransactionManager transactions;
    private final JobRepository repository;

    private record Fact(
            long id,
            LocalDate day,
            int customer,
            int product,
            int quantity,
            BigDecimal amount,
            BigDecimal discount,
            String status) {}

    SpringBatchLoad(Server server) throws Exception {
        this.server = server;
        this.transactions = new JdbcTransactionManager(server.pool());
        new ResourceDatabasePopulator(new ClassPathResource("org/springframework/batch/core/schema-postgresql.sql"))
                .execute(server.pool());
        JdbcJobRepositoryFactoryBean factory = new JdbcJobRepositoryFactoryBean();
        factory.setDataSource(server.pool());
        factory.setTransactionManager(transactions);
        factory.afterPropertiesSet();
        this.repository = requireNonNull(factory.getObject());
    }

    void load(Path file) throws Exception {
        Map<String, Integer> customers = keys("customer");
        Map<String, Integer> products = keys("product");
        FlatFileItemReader<Fact> reader = new FlatFileItemReader<>(new FileSystemResource(file), (line, number) -> {
            String[] fields = line.split(",", -1);
            return new Fact(
                    Long.parseLong(fields[0]),
                    LocalDate.parse(fields[1]),
                    requireNonNull(customers.get(fields[2])),
                    requireNonNull(products.get(fields[3])),
                    Integer.parseInt(fields[4]),
                    new BigDecimal(fields[5]),
                    new BigDecimal(fields[6]),
                    fields[7]);
        });
        reader.setLinesToSkip(1);
        Step step = new StepBuilder("load", repository)
                .<Fact, Fact>chunk(CHUNK_ROWS)
                .transactionManager(transactions)
                .reader(reader)
                .writer(writer())
                .build();
        Job job = new JobBuilder("orders", repository).start(step).build();
        JobParameters parameters =
                new JobParametersBuilder().addLong("at", System.nanoTime()).toJobParameters();
        job.execute(repository.createJobExecution(
                repository.createJobInstance(job.getName(), parameters), parameters, new ExecutionContext()));
    }

    private JdbcBatchItemWriter<Fact> writer() {
        return new JdbcBatchItemWriterBuilder<Fact>()
                .dataSource(server.pool())
                .assertUpdates(false)
                .sql("INSERT INTO dw.fact_orders (" + Orders.FACT_COLUMNS + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
                .itemPreparedStatementSetter((fact, statement) -> {
                    statement.setLong(1, fact.id());
                    statement.setObject(2, fact.day());
                    statement.setInt(3, fact.customer());
                    statement.setInt(4, fact.product());
                    statement.setInt(5, fact.quantity());
                    statement.setBigDecimal(6, fact.amount());
                    statement.setBigDecimal(7, fact.discount());
                    statement.setString(8, fact.status());
                })
                .build();
    }

    private Map<String, Integer> keys(String dimension) {
        Map<String, Integer> keys = new HashMap<>();
        new JdbcTemplate(server.pool()).query("SELECT * FROM dw.dim_" + dimension, row -> {
            keys.put(row.getString(2), row.getInt(1));
        });
        return keys;
    }
}
